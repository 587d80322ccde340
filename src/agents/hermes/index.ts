import { type Arrival, LoadList } from "../../loading/load-list.ts";
import { numberOf } from "../../messages/wording.ts";
import { isWithin, nameOf, parentOf } from "../../snapshot/paths.ts";
import type { AgentModel } from "../model.ts";
import { cutsOf, keptBytesOf, LATER_CAP, START_CAP } from "./cap.ts";
import { contextOf, hasText, LATER_NAMES, OWN_NAMES, type Picked } from "./context.ts";
import { agentsMdLosses, blockedTextLosses, sizeLosses } from "./losses.ts";

export const hermes: AgentModel = {
  id: "hermes",
  name: "Hermes",
  evidence: {
    level: "source",
    source:
      "NousResearch/hermes-agent: agent/prompt_builder.py @0006718, agent/subdirectory_hints.py @0081f93, tools/threat_patterns.py @00fd54f",
    date: "2026-12-25",
  },
  support: {
    reads: "the first kind with text: .hermes.md, the AGENTS.md chain, CLAUDE.md, Cursor's rules; deeper ones later",
    imports: "none",
    limit: "20,000 characters, or more with a large model; 32,000 for a deeper file",
  },
  load(snapshot, launch) {
    const list = new LoadList(snapshot, launch);
    const { atStart, later, repeats } = contextOf(snapshot, launch);
    add(list, atStart, "loaded");
    for (const pick of later) add(list, [pick], "later");

    return list.finish([...OWN_NAMES, ...LATER_NAMES], (path) => {
      if (repeats.has(path)) return `the same text as ${repeats.get(path)}`;
      if (!hasText(snapshot, path)) return "empty, or not UTF-8";
      const isOnTheWay = isWithin(launch.start, parentOf(path));
      if (!isOnTheWay && OWN_NAMES.includes(nameOf(path))) return `only when started in ${parentOf(path)}`;
      const beside = [...atStart, ...later].find(({ name }) => parentOf(name) === parentOf(path));
      const winner = beside ?? (isOnTheWay ? atStart[0] : undefined);
      return winner && `hidden by ${winner.name}`;
    });
  },
  losses: {
    "agents-md": (project) => agentsMdLosses(project, hermes),
    "blocked-text": blockedTextLosses,
    size: sizeLosses,
  },
};

function add(list: LoadList, picks: readonly Picked[], status: Arrival): void {
  const cap = status === "loaded" ? START_CAP : LATER_CAP;
  const cuts = new Map(cutsOf(picks, cap, status === "loaded").map((cut) => [cut.pick, cut]));
  const limit = `${numberOf(cap)} characters${status === "loaded" ? ", the smallest cap" : ""}`;
  for (const pick of picks) {
    const cut = cuts.get(pick);
    const keptBytes = cut && keptBytesOf(cut, cap);
    if (pick.hits.length > 0) list.skip([pick.name], "withheld by the scan for prompt injection");
    else if (cut) list.add(pick.name, status, { keptBytes, reason: `loses its middle at ${limit}` });
    else list.add(pick.name, status);
  }
}
