import { defineAgent } from "../../loading/define-agent.ts";
import { ImportWalker } from "../../loading/imports/walker.ts";
import { type Arrival, LoadList } from "../../loading/load-list.ts";
import { guideOutsideFolder } from "../../loading/misplaced.ts";
import { addRule, rulePaths, uncheckedRules } from "../../loading/scopes/folders.ts";
import type { AgentModel } from "../../model/project.ts";
import { parentOf, ROOT } from "../../snapshot/paths.ts";
import { descriptor } from "./descriptor.ts";
import {
  deeperDirectories,
  expandsImports,
  GRAMMAR,
  imports,
  NAMES,
  namedFilesIn,
  startDirectories,
} from "./discovery.ts";
import { hookDialect } from "./hooks.ts";
import { powerTable } from "./powers.ts";
import { CLAUDE_RULES, INSTRUCTIONS } from "./rules.ts";
import { scopeLosses } from "./scope.ts";
import { serverDialect } from "./servers.ts";
import { skills } from "./skills.ts";
import { subagents } from "./subagents.ts";

export const copilot: AgentModel = defineAgent(
  descriptor,
  {
    instructions(snapshot, launch) {
      const list = new LoadList(snapshot, launch);
      const walker = new ImportWalker(snapshot, GRAMMAR);
      const atStart = startDirectories(snapshot, launch.start);
      const named = new Set<string | undefined>();
      const addNamed = (directory: string, status: Arrival): void => {
        for (const path of namedFilesIn(snapshot, directory)) {
          // Links to one file bring it once, unless its imports start from another directory.
          const file = snapshot.read(path);
          const key = file && GRAMMAR.mentionsIn(file.content)?.length ? `${file.path}\0${parentOf(path)}` : file?.path;
          if (named.has(key)) continue;
          named.add(key);
          list.addAgain(path, status);
          if (expandsImports(path)) walker.addTo(list, path, status);
        }
      };
      // Patterns start at the root, wherever their file stands.
      const addScoped = (directory: string, status: Arrival): void => {
        for (const folder of [INSTRUCTIONS, CLAUDE_RULES]) {
          for (const path of rulePaths(snapshot, directory, folder))
            addRule(list, snapshot, launch, folder, path, { status, base: atStart[0] ?? ROOT });
        }
      };

      for (const directory of atStart) addNamed(directory, "loaded");
      for (const directory of atStart.slice(0, 2)) addScoped(directory, "loaded");
      for (const directory of deeperDirectories(snapshot, launch)) {
        list.nextOpening();
        addNamed(directory, "later");
        addScoped(directory, "later");
      }
      return list.finish(NAMES);
    },

    hookDialect,
    serverDialect,
    powerTable,
    losses: {
      ...scopeLosses,
      misplaced: (project) => guideOutsideFolder(project, ".github/copilot-instructions.md"),

      unchecked: (project) => uncheckedRules(project, INSTRUCTIONS),
    },
  },
  imports,
  skills,
  subagents,
);
