// Cascade and the Devin CLI share these files. Where their docs differ, this follows the CLI, which reads more.

import { legacyName, legacyPath } from "../../loading/legacy.ts";
import { type Arrival, LoadList } from "../../loading/load-list.ts";
import { addRules } from "../../loading/scopes/folders.ts";
import { directoriesHolding, filesIn, laterDirectories } from "../../loading/walk.ts";
import { defineAgent } from "../../model/agent.ts";
import type { Fact } from "../../model/losses/index.ts";
import type { AgentModel, Project } from "../../model/project.ts";
import { chainTo, childOf, ROOT } from "../../snapshot/paths.ts";
import { CURSOR_RULES } from "../cursor/rules.ts";
import { descriptor } from "./descriptor.ts";
import { DEVIN, scopeLosses, WINDSURF } from "./rules.ts";

const NAMES = ["AGENTS.md", "AGENTS.local.md", "AGENT.md", "CLAUDE.md", ".windsurfrules"];
const GLOBAL_RULES = [".devin/global_rules.md", ".windsurf/global_rules.md"];

export const windsurf: AgentModel = defineAgent(descriptor, {
  instructions(snapshot, launch) {
    const list = new LoadList(snapshot, launch);
    const globalRules = filesIn(snapshot, ROOT, GLOBAL_RULES);
    list.addAll(globalRules.slice(0, 1), "loaded");
    list.hideAllButFirst(globalRules);
    const add = (directory: string, status: Arrival): void => {
      list.addAll(filesIn(snapshot, directory, NAMES), status);
      for (const folder of [DEVIN, WINDSURF, CURSOR_RULES])
        addRules(list, snapshot, launch, folder, { directory, status, base: directory });
    };
    for (const directory of chainTo(launch.start)) add(directory, "loaded");
    for (const directory of laterDirectories(snapshot, launch, [...NAMES, `${DEVIN.path}/`, `${WINDSURF.path}/`]))
      add(directory, "later");
    return list.finish(NAMES);
  },
  losses: {
    ...scopeLosses,
    "legacy-place": legacyLosses,
  },
});

function* legacyLosses(project: Project): Generator<Fact<"legacy-place">> {
  yield* legacyName(project, ".windsurfrules");
  for (const directory of directoriesHolding(project.snapshot, [`${WINDSURF.path}/`])) {
    const [from, to] = [childOf(directory, WINDSURF.path), childOf(directory, DEVIN.path)];
    for (const path of project.snapshot.walk(from).filter((name) => WINDSURF.isRule.test(name))) {
      yield* legacyPath(project, path, to + path.slice(from.length));
    }
  }
}
