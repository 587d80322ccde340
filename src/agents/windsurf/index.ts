// Cascade and the Devin CLI share these files. Where their docs differ, this follows the CLI, which reads more.

import { defineAgent } from "../../loading/define-agent.ts";
import { skillLoader } from "../../loading/definitions/loader.ts";
import { instructionLoader } from "../../loading/instructions.ts";
import { legacyName, legacyPath } from "../../loading/misplaced.ts";
import { directoriesHolding } from "../../loading/walk.ts";
import type { Descriptor } from "../../model/descriptor.ts";
import type { FoundLoss } from "../../model/losses/index.ts";
import type { AgentModel, Project } from "../../model/project.ts";
import { childOf } from "../../snapshot/paths.ts";
import { CURSOR_RULES } from "../cursor/rules.ts";
import { DEVIN, scopeLosses, WINDSURF } from "./rules.ts";

const descriptor: Descriptor = {
  id: "windsurf",
  name: "Windsurf",
  evidence: { level: "documented", source: "https://docs.devin.ai/cli/extensibility/rules", date: "2026-12-25" },
  support: {
    reads: "AGENTS.md, AGENTS.local.md, AGENT.md, CLAUDE.md, .devin/rules and .windsurf/rules; deeper ones later",
    imports: "none known",
    limit: "12,000 characters a rule in Cascade, as others report",
    skills: "the start and above; 1 deep",
  },
  signs: [".windsurf/", ".windsurfrules", ".devin/"],
  skills: { folders: [".windsurf/skills", ".agents/skills"], heedsManual: false, evidence: "documented" },
  // This file belongs to DeepWiki, not to Windsurf.
  falseSigns: [".devin/wiki.json"],
  nestedSigns: [".windsurf/rules/", ".devin/rules/"],
  scopeKeys: ["globs"],
  guides: ["AGENTS.md", "AGENT.md", "CLAUDE.md", ".windsurfrules"],
  alsoReads: [".cursor/rules/"],
  personal: ["AGENTS.local.md"],
};

/** The docs do not say what Windsurf does with a skill that has a mistake, so each counts as loaded. */
const skills = skillLoader(descriptor, {
  from: "above",
  search: { maxDepth: 1 },
  twins: "first",
  isUnjudged: true,
  fields: { name: {}, description: {} },
});

const NAMES = ["AGENTS.md", "AGENTS.local.md", "AGENT.md", "CLAUDE.md", ".windsurfrules"];

export const windsurf: AgentModel = defineAgent(
  descriptor,
  instructionLoader(descriptor, {
    searches: [
      { names: [".devin/global_rules.md", ".windsurf/global_rules.md"], from: "root", takes: "first" },
      { names: NAMES, rules: [DEVIN, WINDSURF, CURSOR_RULES], from: "above", later: true },
    ],
    listed: NAMES,
  }),
  {
    losses: {
      ...scopeLosses,
      "legacy-place": legacyLosses,
    },
  },
  skills,
);

function* legacyLosses(project: Project): Generator<FoundLoss<"legacy-place">> {
  yield* legacyName(project, ".windsurfrules");
  for (const directory of directoriesHolding(project.snapshot, [`${WINDSURF.path}/`])) {
    const from = childOf(directory, WINDSURF.path);
    const to = childOf(directory, DEVIN.path);
    for (const path of project.snapshot.walk(from).filter((name) => WINDSURF.isRule.test(name))) {
      yield* legacyPath(project, path, to + path.slice(from.length));
    }
  }
}
