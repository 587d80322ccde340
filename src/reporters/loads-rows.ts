// `loads` as rows, which the terminal and Markdown each draw in their own way.

import type { ExplainedChange } from "../engine/loads-changes.ts";
import type { AgentView, LoadsView } from "../engine/loads-view.ts";
import { JOINS } from "../messages/joins.ts";
import type { Language } from "../messages/language.ts";
import { LOADS, wordChange } from "../messages/loads.ts";
import { wordReason } from "../messages/reasons.ts";
import { numberOf } from "../messages/wording.ts";
import { groupBy } from "../model/group-by.ts";
import { ITEM_KINDS, type Item, type ItemKind } from "../model/item.ts";
import { tokensOf } from "../model/tokens.ts";

export const MARKS = {
  loaded: { sign: "✓", color: "green" },
  later: { sign: "…", color: "cyan" },
  passed: { sign: "–", color: "dim" },
  damaged: { sign: "!", color: "yellow" },
  lost: { sign: "✗", color: "red" },
  gained: { sign: "+", color: "green" },
  gone: { sign: "−", color: "red" },
  changed: { sign: "~", color: "yellow" },
} as const;

export interface Row {
  /** A heading has none. */
  readonly mark?: keyof typeof MARKS;
  /** How many imports deep it is. */
  readonly depth?: number;
  readonly label: string;
  /** The label is our words, not a path or a name. */
  readonly isPhrase?: boolean;
  readonly tokens?: string;
  /** Its part of all that comes at start-up, if that is large. */
  readonly share?: string;
  readonly note?: string;
  /** The names of the items that it stands for. */
  readonly names?: readonly string[];
}

export interface Section {
  readonly title: string;
  /** To stand beside the title. */
  readonly summary: string;
  readonly source?: string;
  readonly rows: readonly Row[];
}

/** Of more rows than this that say the same, only the heaviest stay rows. */
const MAX_ALIKE_ROWS = 12;
const HEAVIEST_KEPT = 5;
const MAX_ALIKE_CHANGES = 3;
const NOTABLE_SHARE = 0.1;

/** An item, and what it imports. */
type Branch = readonly [Line, ...Line[]];

interface Line {
  readonly item: Item;
  readonly depth: number;
  readonly tokens: number;
}

export function sectionsOf({ start, agents, language }: LoadsView): Section[] {
  const say = LOADS.in(language);
  const firstToGet = new Map<string, string>();
  return agents.map((agent) => {
    const { model, since, tokens } = agent;
    if (since) {
      const summary = since.changes.length
        ? say.tokensChanged({ before: since.tokens, after: tokens })
        : say.noChange();
      return { title: model.name, summary, rows: changeRows(since.changes, language) };
    }
    const rows = ITEM_KINDS.flatMap((kind): Row[] => {
      const own = rowsOfKind(agent, kind, language);
      if (kind === "instructions") return own.length ? own : [{ label: say.noInstructions(), isPhrase: true }];
      if (!agent.items.some((item) => item.kind === kind)) return [];
      const heading = headingOf(agent, kind, language);
      const key = fingerprintOf(agent, kind);
      const earlier = own.length > 1 ? firstToGet.get(key) : undefined;
      if (earlier) return [{ ...heading, note: say.sameAs({ agent: earlier }) }];
      firstToGet.set(key, model.name);
      return [heading, ...own];
    });
    return {
      title: say.title({ agent: model.name, start }),
      summary: say.basis(model.evidence),
      source: model.evidence.level === "observed" ? undefined : model.evidence.source,
      rows: [...rows, ...(tokens ? [{ label: say.total(), isPhrase: true, tokens: numberOf(tokens) }] : [])],
    };
  });
}

/** The same for two agents that get the same items of a kind, in the same way. */
function fingerprintOf(agent: AgentView, kind: ItemKind): string {
  const items = agent.items.filter((item) => item.kind === kind);
  return items
    .map((item) => JSON.stringify([item.path, item.name, markOf(item, agent), item.reason, item.grant?.tools]))
    .sort()
    .join();
}

function headingOf(agent: AgentView, kind: ItemKind, language: Language): Row {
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

function markOf(item: Item, { faults }: AgentView): NonNullable<Row["mark"]> {
  if (item.status === "skipped" || item.grant?.starts === false) return faults.has(item) ? "lost" : "passed";
  return faults.has(item) ? "damaged" : item.status;
}

function costOf(tokens: number, total: number): Pick<Row, "tokens" | "share"> {
  const share = total ? tokens / total : 0;
  return {
    tokens: tokens ? numberOf(tokens) : undefined,
    share: share >= NOTABLE_SHARE && share < 1 ? `${Math.floor(share * 100)}%` : undefined,
  };
}

function rowsOfKind(agent: AgentView, kind: ItemKind, language: Language): Row[] {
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
  const crowds = groupBy(branches, ([{ item }]) => likenessOf(item, agent, language)).filter(
    (alike) => alike.length > MAX_ALIKE_ROWS,
  );
  const folded = new Set(crowds.flatMap(allButHeaviest));
  const summaryOf = (crowd: readonly Branch[]): Row => {
    const rest = crowd.filter((branch) => folded.has(branch));
    const rows = rest.map(([line]) => rowOf(line));
    const [{ mark, note }, count] = [rows[0] as Row, rest.length];
    return {
      mark,
      label: count < crowd.length ? say.more({ count }) : say.several({ kind, count }),
      isPhrase: true,
      ...costOf(sumOf(rest.map(weightOf)), 0),
      note: rows.every((row) => row.note === note) ? note : undefined,
      names: rows.map(({ label }) => label),
    };
  };
  const summaries = new Map(crowds.map((crowd) => [crowd.at(-1), [summaryOf(crowd)]]));
  return branches.flatMap((branch) => [
    ...(folded.has(branch) ? [] : branch.map(rowOf)),
    ...(summaries.get(branch) ?? []),
  ]);
}

function allButHeaviest(crowd: readonly Branch[]): Branch[] {
  return crowd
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
function likenessOf(item: Item, agent: AgentView, language: Language): unknown {
  if (item.kind === "instructions" && item.status === "loaded") return item;
  const why = agent.faults.has(item) && item.reason ? wordReason(item.reason, language) : item.reason?.cause;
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
    kind === "hook" && name,
    isOwnStart ? say.whenStartedThere() : reason && wordReason(reason, language),
    via !== undefined && kind === "instructions" && !namesVia && say.via({ path: via }),
    keptBytes !== undefined && !isCut && say.cutTo({ bytes: keptBytes }),
    isRepeated && say.sentTwice(),
    grant && say.tools(grant),
  ].filter((note) => typeof note === "string");
}

const CHANGE_MARKS = { gained: "gained", lost: "gone", edited: "changed", rescoped: "changed" } as const;

function changeRows(changes: readonly ExplainedChange[], language: Language): Row[] {
  const [atStart, later] = [changes.filter(({ isLater }) => !isLater), changes.filter(({ isLater }) => isLater)];
  const heading = later.length ? [{ label: LOADS.in(language).notAtStart(), isPhrase: true }] : [];
  return [...largestFirst(atStart, language), ...heading, ...largestFirst(later, language)];
}

/** Many changes with one reason are one row. */
function largestFirst(changes: readonly ExplainedChange[], language: Language): Row[] {
  const whyAll = ({ reason }: ExplainedChange): string =>
    wordChange(reason.cause === "moved" ? { cause: "moved" } : reason, language);
  const groups = groupBy(changes, (each) => [each.change, each.kind, whyAll(each)].join()).flatMap(
    (alike): (typeof alike)[] => {
      const isCrowd = alike.length > (alike[0].kind === "instructions" ? MAX_ALIKE_ROWS : MAX_ALIKE_CHANGES);
      return isCrowd ? [alike] : alike.map((change) => [change]);
    },
  );
  return groups
    .map((group) => ({ first: group[0], count: group.length, tokens: sumOf(group.map(({ tokens }) => tokens)) }))
    .sort((a, b) => Math.abs(b.tokens) - Math.abs(a.tokens))
    .map(({ first, count, tokens }) => ({
      mark: CHANGE_MARKS[first.change],
      label: count > 1 ? LOADS.in(language).several({ kind: first.kind, count }) : first.path,
      isPhrase: count > 1,
      tokens: tokens ? `${tokens > 0 ? "+" : "−"}${numberOf(Math.abs(tokens))}` : undefined,
      note: count > 1 ? whyAll(first) : wordChange(first.reason, language),
    }));
}

function weightOf(branch: Branch): number {
  return sumOf(branch.map(({ tokens }) => tokens));
}

function sumOf(numbers: readonly number[]): number {
  return numbers.reduce((sum, number) => sum + number, 0);
}
