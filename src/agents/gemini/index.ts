import { importLoss } from "../../loading/imports/broken.ts";
import { ImportWalker } from "../../loading/imports/walker.ts";
import { LoadList } from "../../loading/load-list.ts";
import { defineAgent } from "../../model/agent.ts";
import type { AgentModel } from "../../model/project.ts";
import { nameOf } from "../../snapshot/paths.ts";
import { copyLosses, unreadLosses, untoldFiles } from "./agents-md.ts";
import { atWordLosses } from "./at-words.ts";
import { descriptor } from "./descriptor.ts";
import { discover } from "./discovery.ts";
import { failedImports } from "./failed-imports.ts";
import { FLAT, TREE } from "./grammar.ts";
import { ignoredSettings, SETTINGS_FILE, settingsAt, stoppingSettings, uncheckedNames } from "./settings.ts";
import { skills } from "./skills.ts";
import { subagents } from "./subagents.ts";

export const gemini: AgentModel = defineAgent(
  descriptor,
  {
    instructions(snapshot, launch) {
      const list = new LoadList(snapshot, launch);
      const { names, isFlat, state } = settingsAt(snapshot, launch.start);
      if (state === "broken") return list.finish(names, () => ({ cause: "stops-agent", config: SETTINGS_FILE }));

      const { atStart, later } = discover(snapshot, launch);
      const tree = new ImportWalker(snapshot, TREE);
      const first = isFlat ? new ImportWalker(snapshot, FLAT) : tree;
      for (const path of atStart) {
        list.addAgain(path, "loaded");
        first.addTo(list, path, "loaded");
      }
      for (const path of later) {
        list.addAgain(path, "later");
        tree.addTo(list, path, "later");
      }
      return list.finish(names, (path) =>
        names.some((name) => nameOf(name) === nameOf(path))
          ? undefined
          : { cause: "not-named", setting: "context.fileName" },
      );
    },
    imports: (project) => failedImports(project).imports,
    losses: {
      "ignored-setting": ignoredSettings,
      "stopping-settings": stoppingSettings,
      "agents-md-copy": copyLosses,
      "agents-md-unread": unreadLosses,
      "at-word": atWordLosses,
      "broken-import"(project) {
        // A failed import of an AGENTS.md that never arrives is part of that finding.
        const attempts = new Set(untoldFiles(project).map(({ attempt }) => attempt));
        return failedImports(project)
          .broken.filter((broken) => !attempts.has(broken))
          .map(importLoss);
      },
      unchecked: (project) => [...uncheckedNames(project), ...failedImports(project).unchecked],
    },
  },
  skills,
  subagents,
);
