import { refusalsOf } from "../../loading/config-file.ts";
import { skillLoader } from "../../loading/definitions/loader.ts";
import { plainRules } from "../../loading/scopes/folders.ts";
import type { Descriptor } from "../../model/descriptor.ts";
import type { AgentModel } from "../../model/project.ts";
import { CONFIG_READER, refusedConfigs } from "../opencode/config.ts";
import { openCodeLike } from "../opencode/index.ts";
import { CONFIG_SETTINGS } from "../opencode/powers.ts";
import { OPENCODE_SKILLS } from "../opencode/skills.ts";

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
    skills: "the start and above; any depth",
  },
  signs: [...OWN_CONFIGS, ".kilo/", ".kilocode/", LEGACY_RULES],
  guides: ["AGENTS.md", "CLAUDE.md", LEGACY_RULES],
  skills: {
    folders: [".kilo/skills", ".kilo/skill", ".kilocode/skills", ".agents/skills", ".claude/skills"],
    heedsManual: false,
    evidence: "observed",
  },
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
    // Taken to be OpenCode's: none of these is recorded.
    powerTable: {
      from: "git-root",
      files: [...CONFIGS, ...FOLDER_CONFIGS],
      read: CONFIG_READER.read,
      settings: [...CONFIG_SETTINGS, { key: "mcp.*", kind: "runs", shows: "command", role: "server" }],
    },
    losses: {
      // Of a wrong value, it is not recorded how much of the file is lost.
      "skipped-settings": (project) =>
        refusedConfigs(project, [...OWN_CONFIGS, ...FOLDER_CONFIGS]).flatMap((file) => refusalsOf(file, [])),
    },
  },
  skillLoader(descriptor, {
    ...OPENCODE_SKILLS,
    // In its own folders it enters none whose name starts with a dot.
    refine: ({ folder, seenAs }) =>
      /\.kilo(?:code)?\/skills?$/.test(folder) && seenAs.includes("/.", folder.length) ? undefined : {},
  }),
);
