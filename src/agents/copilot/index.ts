import { type BrokenImport, diagnose, importReports } from "../../loading/broken-imports.ts";
import { ImportWalker } from "../../loading/imports.ts";
import { type Arrival, LoadList } from "../../loading/load-list.ts";
import { addRules, uncheckedRules } from "../../loading/scoped-rules.ts";
import { isOrdinaryPage } from "../../loading/walk.ts";
import { defineAgent } from "../../model/agent.ts";
import type { AgentModel, Project } from "../../model/project.ts";
import { nameOf, ROOT } from "../../snapshot/paths.ts";
import { descriptor } from "./descriptor.ts";
import { deeperDirectories, expandsImports, GRAMMAR, NAMES, namedFilesIn, startDirectories } from "./discovery.ts";
import { CLAUDE_RULES, INSTRUCTIONS } from "./rules.ts";
import { scopeLosses } from "./scope.ts";

export const copilot: AgentModel = defineAgent(descriptor, {
  instructions(snapshot, launch) {
    const list = new LoadList(snapshot, launch);
    const imports = new ImportWalker(snapshot, GRAMMAR);
    const atStart = startDirectories(snapshot, launch.start);
    const addNamed = (directory: string, status: Arrival): void => {
      for (const path of namedFilesIn(snapshot, directory)) {
        list.add(path, status);
        if (expandsImports(path)) imports.addTo(list, path, status);
      }
    };
    // Patterns start at the root, wherever their file stands.
    const addScoped = (directory: string, status: Arrival): void => {
      const place = { directory, status, base: atStart[0] ?? ROOT };
      for (const folder of [INSTRUCTIONS, CLAUDE_RULES]) addRules(list, snapshot, launch, folder, place);
    };

    for (const directory of atStart) addNamed(directory, "loaded");
    for (const directory of atStart.slice(0, 2)) addScoped(directory, "loaded");
    for (const directory of deeperDirectories(snapshot, launch)) {
      addNamed(directory, "later");
      addScoped(directory, "later");
    }
    return list.finish(NAMES);
  },
  losses: {
    ...scopeLosses,
    unchecked: (project) => uncheckedRules(project, INSTRUCTIONS),
  },
  reports: {
    import: (project) => importReports(project, copilot, brokenImports(project)),
  },
});

function* brokenImports({ snapshot, isPayload }: Project): Generator<BrokenImport> {
  const imports = new ImportWalker(snapshot, GRAMMAR);
  for (const directory of [ROOT, ...deeperDirectories(snapshot, { start: ROOT })]) {
    for (const root of namedFilesIn(snapshot, directory)) {
      if (isPayload(root) || isOrdinaryPage(root) || !expandsImports(root)) continue;
      // CLAUDE.md is written for Claude Code's grammar, and judged by it.
      if (nameOf(root).toLowerCase() === "claude.md") continue;
      for (const found of imports.from(root)) {
        const verdict = diagnose(snapshot, found);
        if (typeof verdict === "object") yield verdict;
      }
    }
  }
}
