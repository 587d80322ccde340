// Cascade and the Devin CLI share these files. Where their docs differ, this follows the CLI, which reads more.

import { instructionLoader } from "../../loading/instructions.ts";
import { legacyName, legacyPath } from "../../loading/legacy.ts";
import { directoriesHolding } from "../../loading/walk.ts";
import { defineAgent } from "../../model/agent.ts";
import type { Fact } from "../../model/losses/index.ts";
import type { AgentModel, Project } from "../../model/project.ts";
import { childOf } from "../../snapshot/paths.ts";
import { CURSOR_RULES } from "../cursor/rules.ts";
import { descriptor } from "./descriptor.ts";
import { DEVIN, scopeLosses, WINDSURF } from "./rules.ts";
import { skills } from "./skills.ts";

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

function* legacyLosses(project: Project): Generator<Fact<"legacy-place">> {
  yield* legacyName(project, ".windsurfrules");
  for (const directory of directoriesHolding(project.snapshot, [`${WINDSURF.path}/`])) {
    const [from, to] = [childOf(directory, WINDSURF.path), childOf(directory, DEVIN.path)];
    for (const path of project.snapshot.walk(from).filter((name) => WINDSURF.isRule.test(name))) {
      yield* legacyPath(project, path, to + path.slice(from.length));
    }
  }
}
