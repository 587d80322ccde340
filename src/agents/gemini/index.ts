import { refusalsAt } from "../../loading/config-file.ts";
import { defineAgent } from "../../loading/define-agent.ts";
import { skillLoader, subagentLoader } from "../../loading/definitions/loader.ts";
import { importLoader } from "../../loading/imports/survey.ts";
import { ImportWalker } from "../../loading/imports/walker.ts";
import { LoadList } from "../../loading/load-list.ts";
import type { AgentModel, Loader } from "../../model/project.ts";
import { nameOf } from "../../snapshot/paths.ts";
import { copyLosses, unreadLosses } from "./agents-md.ts";
import { markdownCommands } from "./commands.ts";
import { descriptor } from "./descriptor.ts";
import { extensions } from "./extensions.ts";
import { FLAT, TREE } from "./grammar.ts";
import { hookDialect } from "./hooks.ts";
import { atWordLosses, discover, failedImports } from "./imports.ts";
import { powerTable } from "./powers.ts";
import { serverDialect } from "./servers.ts";
import { type GeminiLike, ignoredSettings, SETTINGS_READER, settingsAt, uncheckedNames } from "./settings.ts";
import { GEMINI_SKILLS } from "./skills.ts";
import { GEMINI_SUBAGENTS } from "./subagents.ts";

/** A fork gives its own names in `agent`, and gets skills and subagents if that names folders for them. */
export function geminiLike(agent: GeminiLike, ...parts: Partial<Loader>[]): AgentModel {
  const { settingsFile, ...own } = agent;

  const loader: Loader = {
    instructions(snapshot, launch) {
      const list = new LoadList(snapshot, launch);
      const { names, isFlat, state } = settingsAt(agent, snapshot, launch.start);
      if (state === "broken") return list.finish(names, () => ({ cause: "stops-agent", config: settingsFile }));

      const tree = new ImportWalker(snapshot, TREE);
      const atStart = isFlat ? new ImportWalker(snapshot, FLAT) : tree;
      for (const { path, status } of discover(agent, snapshot, launch)) {
        list.addAgain(path, status);
        const walker = status === "loaded" ? atStart : tree;
        walker.addTo(list, path, status);
      }
      return list.finish(names, (path) =>
        names.some((name) => nameOf(name) === nameOf(path))
          ? undefined
          : { cause: "not-named", setting: "context.fileName" },
      );
    },

    losses: {
      "ignored-setting": (project) => ignoredSettings(agent, project),
      "stopping-settings": (project) => refusalsAt(project, settingsFile, SETTINGS_READER),
      "agents-md-copy": (project) => copyLosses(agent, project),
      "agents-md-unread": (project) => unreadLosses(agent, project),
      "at-word": (project) => atWordLosses(agent, project),
      unchecked: (project) => uncheckedNames(agent, project),
    },
  };
  const skills = own.skills ? skillLoader(own, GEMINI_SKILLS) : {};
  const subagents = own.subagents ? subagentLoader(own, GEMINI_SUBAGENTS) : {};
  return defineAgent(own, loader, importLoader(failedImports(agent)), skills, subagents, ...parts);
}

export const gemini: AgentModel = geminiLike(
  descriptor,
  ...extensions,
  { losses: { misplaced: markdownCommands } },
  { hookDialect, serverDialect, powerTable },
);
