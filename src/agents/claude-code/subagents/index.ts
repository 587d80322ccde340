import { misplacedFacts } from "../../../loading/misplaced.ts";
import { skippedSubagent, subagentItems } from "../../../loading/subagents/items.ts";
import { subagentLosses } from "../../../loading/subagents/losses.ts";
import type { Grant, Item } from "../../../model/item.ts";
import type { Launch, Loader } from "../../../model/project.ts";
import { chainTo } from "../../../snapshot/paths.ts";
import type { Snapshot } from "../../../snapshot/snapshot.ts";
import { homesOf } from "../homes.ts";
import { launchedPlugins, pluginsOf } from "../plugins/plugins.ts";
import { unaskedTools } from "./asked-tools.ts";
import { fieldFlaws, ignoredInPlugins } from "./field-flaws.ts";
import { type ClaudeSubagent, pluginSubagents, subagentsIn, subagentsOf, toolsOf } from "./subagents.ts";
import { toolFlaws } from "./tool-flaws.ts";
import { hasEveryTool } from "./tools.ts";

export const subagents: Partial<Loader> = {
  subagents: itemsOf,
  definitions: (project) => subagentsOf(project).map(({ path, content }) => ({ kind: "subagent", path, content })),
  plugins: (project) => [...new Set(pluginsOf(project).map(({ root }) => root))],
  losses: {
    ...subagentLosses(subagentsOf, (subagent, { snapshot }) => {
      const inTools = toolFlaws(snapshot, subagent);
      return [...inTools, ...fieldFlaws(snapshot, subagent, inTools)];
    }),
    "ignored-setting": ignoredInPlugins,
    misplaced: (project) =>
      misplacedFacts(
        project,
        subagentsOf(project)
          .filter(({ obstacle }) => obstacle?.cause === "leaves-plugin")
          .map(({ seenAs }) => ({ path: seenAs, mistake: { kind: "link-out-of-plugin" } })),
      ),
  },
};

function itemsOf(snapshot: Snapshot, launch: Launch): Item[] {
  const { start, arrivalsOnly } = launch;
  const chain = chainTo(start);
  const seen = [
    ...chain.flatMap((home) => subagentsIn(snapshot, home)),
    ...launchedPlugins(snapshot, launch).flatMap((plugin) =>
      pluginSubagents(snapshot, plugin).map((subagent) => ({
        ...subagent,
        obstacle: plugin.obstacle ?? subagent.obstacle,
      })),
    ),
  ];
  const elsewhere = (arrivalsOnly ? [] : homesOf(snapshot))
    .flatMap((home) => (chain.includes(home) ? [] : subagentsIn(snapshot, home)))
    .map((subagent) => skippedSubagent(subagent, { cause: "other-start", directory: subagent.home }));
  return [...subagentItems(seen, (subagent) => grantOf(snapshot, subagent, start)), ...elsewhere];
}

function grantOf(snapshot: Snapshot, subagent: ClaudeSubagent, start: string): Grant {
  const tools = toolsOf(snapshot, subagent, start);
  return {
    starts: tools.starts,
    tools: hasEveryTool(tools) ? "all" : tools.granted,
    get unasked(): string[] {
      return unaskedTools(snapshot, subagent);
    },
  };
}
