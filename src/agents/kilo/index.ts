import { refusalsOf } from "../../loading/config-file.ts";
import { plainRules } from "../../loading/scopes/folders.ts";
import type { Descriptor } from "../../model/descriptor.ts";
import type { AgentModel } from "../../model/project.ts";
import { refusedConfigs } from "../opencode/config.ts";
import { openCodeLike } from "../opencode/index.ts";

const OWN_CONFIGS = ["kilo.json", "kilo.jsonc"];
const CONFIGS = [...OWN_CONFIGS, "opencode.json", "opencode.jsonc"];
const FOLDER_CONFIGS = [".kilocode", ".kilo"].flatMap((folder) => CONFIGS.map((name) => `${folder}/${name}`));
const LEGACY_RULES = ".kilocoderules";

const descriptor: Descriptor = {
  id: "kilo",
  name: "Kilo Code",
  evidence: { level: "observed", source: "@kilocode/cli", version: "7.7.9", date: "2026-12-30" },
  support: {
    reads: "the same as OpenCode; also .kilo/rules, .kilocode/rules and .kilocoderules in the start",
    imports: "none; instructions in kilo.json or opencode.json adds paths and globs",
    limit: "none seen",
  },
  signs: [...OWN_CONFIGS, ".kilo/", ".kilocode/", LEGACY_RULES],
  guides: ["AGENTS.md", "CLAUDE.md", LEGACY_RULES],
  alsoReads: ["CONTEXT.md", ...CONFIGS],
};

const RULES = [".kilo/rules", ".kilocode/rules"].map((path) => ({ ...plainRules(path), skipsFolders: "all" }) as const);

export const kilo: AgentModel = openCodeLike(
  descriptor,
  {
    configs: CONFIGS,
    folderConfigs: FOLDER_CONFIGS,
    alsoSearches: [
      { rules: RULES, from: "start", takes: "one-per-name" },
      { names: [LEGACY_RULES], from: "start", reason: { cause: "legacy" } },
    ],
  },
  {
    losses: {
      // Of a wrong value, it is not recorded how much of the file is lost.
      "skipped-settings": (project) =>
        refusedConfigs(project, [...OWN_CONFIGS, ...FOLDER_CONFIGS]).flatMap((file) => refusalsOf(file, [])),
    },
  },
);
