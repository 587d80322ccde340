import { refusalsAt } from "../../loading/config-file.ts";
import { defineAgent } from "../../loading/define-agent.ts";
import { unexpandedImports } from "../../loading/imports/unexpanded.ts";
import { LoadList } from "../../loading/load-list.ts";
import { miscasedGuide } from "../../loading/misplaced.ts";
import { filesIn } from "../../loading/walk.ts";
import type { AgentModel, Launch } from "../../model/project.ts";
import type { Reason } from "../../model/reason.ts";
import { isWithin, parentOf } from "../../snapshot/paths.ts";
import type { Snapshot } from "../../snapshot/snapshot.ts";
import { agentsMdLosses } from "./agents-md.ts";
import { chainAt, keptOf, type Link, pastBudget } from "./chain.ts";
import { BUDGET_KEY, CONFIG_FILE, CONFIG_READER, uncheckedConfigs } from "./config.ts";
import { descriptor } from "./descriptor.ts";
import { hookDialect } from "./hooks.ts";
import { plugins } from "./plugins.ts";
import { powerTable } from "./powers.ts";
import { serverDialect } from "./servers.ts";
import { ignoredSettings } from "./settings.ts";
import { skills } from "./skills.ts";
import { subagents } from "./subagents.ts";

export const codex: AgentModel = defineAgent(
  descriptor,
  {
    instructions(snapshot, launch) {
      const { config, loop } = chainAt(snapshot, launch.start);
      return chainList(snapshot, launch).finish(config.names, (path) => {
        if (config.broken) return { cause: "stops-agent", config: config.broken };
        if (loop) return { cause: "link-loop", at: loop };
        return isWithin(launch.start, parentOf(path)) ? undefined : { cause: "other-start", directory: parentOf(path) };
      });
    },
    hookDialect,
    serverDialect,
    powerTable,
    losses: {
      "unexpanded-import": (project) => unexpandedImports(project, descriptor.id),
      "ignored-setting": ignoredSettings,
      "stopping-settings": (project) => refusalsAt(project, CONFIG_FILE, CONFIG_READER),
      "agents-md-unread": agentsMdLosses,
      unchecked: uncheckedConfigs,
      misplaced: (project) => miscasedGuide(project, "AGENTS.md"),
      "past-budget": pastBudget,
    },
  },
  skills,
  plugins,
  subagents,
);

function chainList(snapshot: Snapshot, launch: Launch): LoadList {
  const list = new LoadList(snapshot, launch);
  const { config, links, loop } = chainAt(snapshot, launch.start);
  const limit = config.budget;
  const cut = links.find((link) => keptOf(link, config) < link.cost);
  const whyDropped = (link: Link): Reason => {
    if (limit === 0) return { cause: "turned-off", setting: BUDGET_KEY };
    return link.cost ? { cause: "past-budget", limit, at: link === cut ? undefined : cut?.path } : { cause: "empty" };
  };
  for (const link of config.broken || loop ? [] : links) {
    const keptBytes = keptOf(link, config);
    if (keptBytes === 0) list.skip([link.path], whyDropped(link));
    else
      list.addAgain(link.path, "loaded", keptBytes < link.cost ? { keptBytes, reason: { cause: "cut", limit } } : {});
    list.hideAllButFirst(filesIn(snapshot, parentOf(link.path), config.names));
  }
  return list;
}
