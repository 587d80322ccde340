import { LoadList } from "../../loading/load-list.ts";
import { filesIn } from "../../loading/walk.ts";
import { numberOf } from "../../messages/wording.ts";
import { isWithin, parentOf } from "../../snapshot/paths.ts";
import type { Snapshot } from "../../snapshot/snapshot.ts";
import type { AgentModel, Launch } from "../model.ts";
import { agentsMdLosses } from "./agents-md.ts";
import { chainAt, keptOf } from "./chain.ts";
import { settingLosses } from "./settings.ts";
import { sizeLosses } from "./size.ts";

export const codex: AgentModel = {
  id: "codex",
  name: "Codex",
  evidence: { level: "observed", source: "@openai/codex", version: "0.177.3", date: "2026-12-25" },
  support: {
    reads: "AGENTS.override.md, else AGENTS.md, in each directory from the root down to the start",
    imports: "none",
    limit: "32,768 bytes in all",
  },
  arrivals: (snapshot, launch) => listOf(snapshot, launch).reached(),
  load(snapshot, launch) {
    const { config, loop } = chainAt(snapshot, launch.start);
    return listOf(snapshot, launch).finish(config.names, (path) => {
      if (config.broken) return `Codex does not start: ${config.broken} is not valid`;
      if (loop) return `lost to the symlink loop at ${loop}`;
      return isWithin(launch.start, parentOf(path)) ? undefined : `only when started in ${parentOf(path)}`;
    });
  },
  losses: { "agents-md": agentsMdLosses, setting: settingLosses, size: sizeLosses },
};

function listOf(snapshot: Snapshot, launch: Launch): LoadList {
  const list = new LoadList(snapshot, launch);
  const { config, links, loop } = chainAt(snapshot, launch.start);
  const limit = `the limit of ${numberOf(config.budget)} bytes`;
  for (const link of config.broken || loop ? [] : links) {
    const keptBytes = keptOf(link, config);
    if (keptBytes === 0) list.skip([link.path], link.cost ? `past ${limit}` : "empty");
    else list.add(link.path, "loaded", keptBytes < link.cost ? { keptBytes, reason: `cut at ${limit}` } : {});
    list.hideAllButFirst(filesIn(snapshot, parentOf(link.path), config.names));
  }
  return list;
}
