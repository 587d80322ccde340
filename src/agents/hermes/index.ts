import { defineAgent } from "../../loading/define-agent.ts";
import { skillLoader } from "../../loading/definitions/loader.ts";
import { MAX_SKILL_DEPTH } from "../../loading/definitions/skill-files.ts";
import { unexpandedImports } from "../../loading/imports/unexpanded.ts";
import { type Arrival, LoadList } from "../../loading/load-list.ts";
import type { AgentModel } from "../../model/project.ts";
import { isWithin, nameOf, parentOf } from "../../snapshot/paths.ts";
import { truncated } from "../../text/text.ts";
import { agentsMdLosses } from "./agents-md.ts";
import { blockedTextLosses } from "./blocked-text.ts";
import { cutsOf, keptBytesOf, LATER_CAP, START_CAP } from "./cap.ts";
import { contextOf, hasText, LATER_NAMES, OWN_NAMES, type PickedFile } from "./context.ts";
import { descriptor } from "./descriptor.ts";
import { middleCuts } from "./size.ts";

const MAX_DESCRIPTION_LENGTH = 60;

/** As after `hermes skills trust`. It has no use for valid YAML, and cuts nearly every description, so nothing is reported. */
const skills = skillLoader(descriptor, {
  from: "root",
  search: { maxDepth: MAX_SKILL_DEPTH },
  twins: "first",
  isUnjudged: true,
  fields: { name: {}, description: {} },
  refine: ({ description }) => ({ description: truncated(description.trim(), MAX_DESCRIPTION_LENGTH) }),
  entry: (name, description) => `- ${name}: ${description}\n`,
});

export const hermes: AgentModel = defineAgent(
  descriptor,
  {
    instructions(snapshot, launch) {
      const list = new LoadList(snapshot, launch);
      const { atStart, later, repeats } = contextOf(snapshot, launch);
      add(list, atStart, "loaded");
      for (const pick of later) add(list, [pick], "later");

      return list.finish([...OWN_NAMES, ...LATER_NAMES], (path) => {
        if (repeats.has(path)) return { cause: "same-text", as: repeats.get(path) };
        if (!hasText(snapshot, path)) return { cause: "empty-or-garbled" };
        const isOnTheWay = isWithin(launch.start, parentOf(path));
        if (!isOnTheWay && OWN_NAMES.includes(nameOf(path))) return { cause: "other-start", directory: parentOf(path) };
        const beside = [...atStart, ...later].find(({ name }) => parentOf(name) === parentOf(path));
        const winner = beside ?? (isOnTheWay ? atStart[0] : undefined);
        return winner && { cause: "hidden", by: winner.name };
      });
    },
    losses: {
      "unexpanded-import": (project) => unexpandedImports(project, descriptor.id),
      "agents-md-unread": agentsMdLosses,
      "blocked-text": blockedTextLosses,
      "middle-cut": middleCuts,
    },
  },
  skills,
);

function add(list: LoadList, picks: readonly PickedFile[], status: Arrival): void {
  const cap = status === "loaded" ? START_CAP : LATER_CAP;
  const cuts = new Map(cutsOf(picks, cap, status === "loaded").map((cut) => [cut.pick, cut]));
  const reason = { cause: "middle-cut", limit: cap, isSmallest: status === "loaded" } as const;
  for (const pick of picks) {
    const cut = cuts.get(pick);
    const keptBytes = cut && keptBytesOf(cut, cap);
    if (pick.hits.length > 0) list.skip([pick.name], { cause: "blocked-text" });
    else if (cut) list.add(pick.name, status, { keptBytes, reason });
    else list.add(pick.name, status);
  }
}
