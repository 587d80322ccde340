// The rows of the items that an agent is given.

import { JOINS } from "../../messages/joins.ts";
import type { Language } from "../../messages/language.ts";
import { LOADS } from "../../messages/loads.ts";
import { wordReason } from "../../messages/reasons.ts";
import { numberOf } from "../../messages/wording.ts";
import { groupBy, indexBy } from "../../model/group-by.ts";
import type { Item, ItemKind } from "../../model/item.ts";
import { tokensOf } from "../../model/tokens.ts";
import type { AgentView } from "../view.ts";
import { MAX_ALIKE_ROWS, type Row, sumOf } from "./rows.ts";

/** Of many rows that say the same, so many are still shown: those with the most tokens. */
const HEAVIEST_KEPT = 5;
/** From this share of the start-up tokens, a row shows its percentage. */
const NOTABLE_SHARE = 0.1;

/** An item, and what it imports. */
type Branch = readonly [Line, ...Line[]];

interface Line {
  readonly item: Item;
  readonly depth: number;
  readonly tokens: number;
}

export function headingOf(agent: AgentView, kind: ItemKind, language: Language): Row {
  const items = agent.items.filter((item) => item.kind === kind);
  const marks = items.map((item) => markOf(item, agent));
  const of = marks.filter((mark) => mark !== "passed").length;
  const count = of - marks.filter((mark) => mark === "lost").length;
  const tokens = sumOf(items.map((item) => (item.status === "loaded" ? tokensOf(item) : 0)));
  // The tokens of a single item stand in its own row.
  return {
    label: LOADS.in(language).loading({ kind, count, of }),
    isPhrase: true,
    ...(count > 1 && costOf(tokens, agent.tokens)),
  };
}

export function markOf(item: Item, { losses }: AgentView): NonNullable<Row["mark"]> {
  if (item.status === "skipped" || item.grant?.starts === false) return losses.has(item) ? "lost" : "passed";
  return losses.has(item) ? "damaged" : item.status;
}

function costOf(tokens: number, total: number): Pick<Row, "tokens" | "share"> {
  const share = total ? tokens / total : 0;
  return {
    tokens: tokens ? numberOf(tokens) : undefined,
    share: share >= NOTABLE_SHARE && share < 1 ? `${Math.floor(share * 100)}%` : undefined,
  };
}

export function rowsOfKind(agent: AgentView, kind: ItemKind, language: Language): Row[] {
  const say = LOADS.in(language);
  const rowOf = ({ item, depth, tokens }: Line): Row => {
    const mark = markOf(item, agent);
    return {
      mark,
      depth,
      label: mark === "loaded" || mark === "later" ? item.name : item.path,
      ...costOf(tokens, item.status === "loaded" ? agent.tokens : 0),
      note: JOINS.in(language).notes(notesOn(item, depth, language)),
    };
  };
  // A hook costs nothing and has no name of its own, so it is enough to count those that are in order.
  const isCountedOnly = (item: Item): boolean => kind === "hook" && markOf(item, agent) === "loaded";
  const branches = branchesOf(agent.items.filter((item) => item.kind === kind && !isCountedOnly(item)));
  const longGroups = groupBy(branches, ([{ item }]) => groupKeyOf(item, agent, language)).filter(
    (alike) => alike.length > MAX_ALIKE_ROWS,
  );
  const folded = new Set(longGroups.flatMap(allButHeaviest));
  const summaryOf = (group: readonly Branch[]): Row => {
    const rest = group.filter((branch) => folded.has(branch));
    const rows = rest.map(([line]) => rowOf(line));
    const { mark, note } = rows[0] as Row;
    const count = rest.length;
    return {
      mark,
      label: count < group.length ? say.more({ count }) : say.several({ kind, count }),
      isPhrase: true,
      ...costOf(sumOf(rest.map(weightOf)), 0),
      note: rows.every((row) => row.note === note) ? note : undefined,
      names: rows.map(({ label }) => label),
    };
  };
  // "15 more" closes the rows that have its mark.
  const summaries = indexBy(longGroups, ([[{ item }]]) =>
    branches.findLast(([last]) => markOf(last.item, agent) === markOf(item, agent)),
  );
  return branches.flatMap((branch) => [
    ...(folded.has(branch) ? [] : branch.map(rowOf)),
    ...(summaries.get(branch) ?? []).map(summaryOf),
  ]);
}

function allButHeaviest(group: readonly Branch[]): Branch[] {
  return group
    .toSorted((a, b) => weightOf(b) - weightOf(a))
    .filter((branch, rank) => rank >= HEAVIEST_KEPT || !weightOf(branch));
}

/** An import is drawn under its importer, if that is what stands above it. */
function branchesOf(items: readonly Item[]): Branch[] {
  const branches: [Line, ...Line[]][] = [];
  let ancestors: Item[] = [];
  for (const item of items) {
    const parent = ancestors.findLastIndex(({ path, status }) => path === item.via && status === item.status);
    ancestors = [...ancestors.slice(0, parent + 1), item];
    const line = { item, depth: parent + 1, tokens: tokensOf(item) };
    if (line.depth) branches.at(-1)?.push(line);
    else branches.push([line]);
  }
  return branches;
}

/** Items that are alike may be folded into one row. Instructions that come at start-up never are. */
function groupKeyOf(item: Item, agent: AgentView, language: Language): unknown {
  if (item.kind === "instructions" && item.status === "loaded") return item;
  const why = agent.losses.has(item) && item.reason ? wordReason(item.reason, language) : item.reason?.cause;
  return [markOf(item, agent), why, typeof item.description].join();
}

export function notesOn(item: Item, depth: number, language: Language): string[] {
  const say = LOADS.in(language);
  const { kind, name, path, reason, via, keptBytes, isRepeated, grant } = item;
  if (grant?.starts === false) return [say.refusesToStart()];
  const isOwnStart = reason?.cause === "other-start" && path.startsWith(`${reason.directory}/`);
  const isCut = reason?.cause === "cut" || reason?.cause === "middle-cut";
  const namesVia = depth > 0 || Object.values(reason ?? {}).includes(via);
  return [
    (kind === "hook" || (kind === "server" && item.status === "skipped")) && name,
    isOwnStart ? say.whenStartedThere() : reason && wordReason(reason, language),
    via !== undefined && kind === "instructions" && !namesVia && say.via({ path: via }),
    keptBytes !== undefined && !isCut && say.cutTo({ bytes: keptBytes }),
    isRepeated && say.sentTwice(),
    grant && say.tools(grant),
  ].filter((note) => typeof note === "string");
}

function weightOf(branch: Branch): number {
  return sumOf(branch.map(({ tokens }) => tokens));
}
