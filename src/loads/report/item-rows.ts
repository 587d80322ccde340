// The rows of the items that an agent is given.

import { repeatsIn } from "../../analyses/sharing/comparison.ts";
import { groupBy, indexBy } from "../../collections.ts";
import { JOINS } from "../../messages/joins.ts";
import type { Language } from "../../messages/language.ts";
import { LOADS } from "../../messages/loads.ts";
import { wordReason } from "../../messages/reasons.ts";
import { numberOf } from "../../messages/wording.ts";
import type { Item, ItemKind } from "../../model/item.ts";
import { tokensOf } from "../../model/tokens.ts";
import type { AgentView, LoadsView } from "../view.ts";
import { MAX_ALIKE_ROWS, type Row, sumOf } from "./rows.ts";

/** When similar rows are folded into one, this many with the most tokens are still shown. */
const HEAVIEST_KEPT = 5;
/** From this share of the start-up tokens, a row shows its percentage. */
const NOTABLE_SHARE = 0.1;

/** An item, and what it imports. */
type Branch = readonly [Line, ...Line[]];

interface Line {
  readonly item: Item;
  readonly depth: number;
  /** The item's tokens, plus those of everything that it imports. */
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

export function rowsOfKind(agent: AgentView, kind: ItemKind, { language, showsAll }: LoadsView): Row[] {
  const say = LOADS.in(language);
  const items = agent.items.filter((item) => item.kind === kind);
  const twins = new Map(
    repeatsIn(items).flatMap(({ items: [first, ...others] }) => others.map((item) => [item, first] as const)),
  );
  const twinNote = (item: Item): string[] => {
    const twin = twins.get(item);
    if (!twin) return [];
    return [kind === "skill" ? say.offeredTwice({ paths: [twin.path, item.path] }) : say.sameText({ path: twin.path })];
  };
  const rowOf = ({ item, depth, tokens }: Line): Row => {
    const mark = markOf(item, agent);
    return {
      mark,
      depth,
      label: mark === "loaded" || mark === "later" ? item.name : item.path,
      ...costOf(tokens, item.status === "loaded" ? agent.tokens : 0),
      note: JOINS.in(language).notes([
        ...(tokens > tokensOf(item) ? [say.withImports({ own: tokensOf(item) })] : []),
        ...notesOn(item, depth, language, showsAll),
        ...twinNote(item),
      ]),
    };
  };
  // A hook costs nothing and has no name of its own, so it is enough to count those that are in order.
  const isCountedOnly = (item: Item): boolean => !showsAll && kind === "hook" && markOf(item, agent) === "loaded";
  const branches = branchesOf(items.filter((item) => !isCountedOnly(item)));
  const longGroups = groupBy(branches, ([{ item }]) =>
    [twins.has(item), groupKeyOf(item, agent, language)].join(),
  ).filter((alike) => !showsAll && alike.length > MAX_ALIKE_ROWS);
  const folded = new Set(longGroups.flatMap(allButHeaviest));
  const summaryOf = (group: readonly Branch[]): Row => {
    const rest = group.filter((branch) => folded.has(branch));
    const rows = rest.map(([line]) => rowOf(line));
    const { mark, note } = rows[0] as Row;
    const count = rest.length;
    const sharedNote = rest.every(([{ item }]) => twins.has(item)) ? say.sentTwice() : undefined;
    return {
      mark,
      label: count < group.length ? say.more({ count }) : say.several({ kind, count }),
      isPhrase: true,
      ...costOf(sumOf(rest.map(weightOf)), 0),
      note: rows.every((row) => row.note === note) ? note : sharedNote,
      names: rows.map(({ label }) => label),
    };
  };
  // A summary such as "15 more" goes after the last row with the same mark.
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

const STATUS_ORDER = ["loaded", "later", "skipped"];

/** The heaviest first, with each import under the file that brings it. */
function branchesOf(items: readonly Item[]): Branch[] {
  const earlier = new Map<string, Item>();
  const importsBy = indexBy(items, (item) => {
    const importer = item.kind === "instructions" ? earlier.get(item.via ?? "") : undefined;
    earlier.set(item.path, item);
    return importer?.status === item.status ? importer : undefined;
  });
  const below = (importer: Item | undefined, depth: number): Branch[] =>
    (importsBy.get(importer) ?? [])
      .map((item): Branch => {
        const imports = below(item, depth + 1);
        return [{ item, depth, tokens: tokensOf(item) + sumOf(imports.map(weightOf)) }, ...imports.flat()];
      })
      .sort((a, b) => rankOf(a) - rankOf(b) || weightOf(b) - weightOf(a));
  return below(undefined, 0);
}

function rankOf([{ item }]: Branch): number {
  return STATUS_ORDER.indexOf(item.status);
}

/** Items that are alike may be folded into one row. Instructions that come at start-up never are. */
function groupKeyOf(item: Item, agent: AgentView, language: Language): string {
  if (item.kind === "instructions" && item.status === "loaded") return item.path;
  const why = agent.losses.has(item) && item.reason ? wordReason(item.reason, language) : item.reason?.cause;
  return [markOf(item, agent), why, typeof item.description].join();
}

export function notesOn(item: Item, depth: number, language: Language, showsAll = false): string[] {
  const say = LOADS.in(language);
  const { kind, name, path, reason, via, keptBytes, isRepeated, grant } = item;
  if (grant?.starts === false) return [say.refusesToStart()];
  const isOwnStart = reason?.cause === "other-start" && path.startsWith(`${reason.directory}/`);
  const isCut = reason?.cause === "cut" || reason?.cause === "middle-cut";
  const worded = reason ? wordReason(reason, language) : "";
  const patterns = (reason && "patterns" in reason ? reason.patterns : []).filter((each) => !worded.includes(each));
  const namesVia = depth > 0 || Object.values(reason ?? {}).includes(via);
  return [
    (kind === "hook" || (kind === "server" && item.status === "skipped")) && name,
    isOwnStart ? say.whenStartedThere() : reason && worded,
    showsAll && patterns.length > 0 && say.patterns({ patterns }),
    via !== undefined && kind === "instructions" && !namesVia && say.via({ path: via }),
    keptBytes !== undefined && !isCut && say.cutTo({ bytes: keptBytes }),
    isRepeated && (item.isRepeatedLater ? say.sentAgain() : say.sentTwice()),
    grant && say.tools({ ...grant, showsAll }),
  ].filter((note) => typeof note === "string");
}

function weightOf([{ tokens }]: Branch): number {
  return tokens;
}
