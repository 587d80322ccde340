// The subagents that one launch gets, and why it does not get the others.

import type { Grant, Item } from "../../model/item.ts";
import type { Reason } from "../../model/reason.ts";
import { linkOf } from "../opened.ts";
import type { Subagent } from "./subagent.ts";

/** `seen` are those in the places that the agent looks at. Of two with one id, the first in the last home wins. */
export function subagentItems<Own extends Subagent>(seen: readonly Own[], grantOf: (subagent: Own) => Grant): Item[] {
  const idOf = ({ id, name }: Subagent): string | undefined => id ?? name;
  const winners = new Map<string | undefined, Own>();
  for (const subagent of seen) {
    if (!subagent.obstacle && winners.get(idOf(subagent))?.home !== subagent.home)
      winners.set(idOf(subagent), subagent);
  }
  const skipped = seen.flatMap((subagent) => {
    const winner = winners.get(idOf(subagent));
    if (subagent.obstacle) return [skippedSubagent(subagent, subagent.obstacle)];
    if (!winner || winner.path === subagent.path) return [];
    const isToss = winner.home === subagent.home && subagent.id === undefined;
    const { seenAs } = winner;
    const reason: Reason = isToss ? { cause: "either-name", of: seenAs } : { cause: "name-taken", by: seenAs };
    return [{ ...skippedSubagent(subagent, reason), dormantGrant: grantOf(subagent) }];
  });
  return [...[...winners.values()].map((subagent) => offered(subagent, grantOf(subagent))), ...skipped];
}

function offered(subagent: Subagent, grant: Grant): Item {
  const { path, content, name = "", description = "", isManual } = subagent;
  const item = { kind: "subagent", path, name, via: linkOf(subagent), bytes: content.size, grant } as const;
  return isManual
    ? { ...item, status: "later", reason: { cause: "people-only" }, text: "" }
    : { ...item, status: "loaded", description, text: `- ${name}: ${description}` };
}

export function skippedSubagent({ seenAs, name = seenAs }: Subagent, reason: Reason): Item {
  return { kind: "subagent", path: seenAs, name, status: "skipped", reason, text: "" };
}
