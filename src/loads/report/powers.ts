// What an agent may do, for a terminal and in Markdown. No change is left out, and no command loses its end.

import { groupBy } from "../../collections.ts";
import { prose, tableRow, wholeCode } from "../../messages/display/markdown-text.ts";
import { plain } from "../../messages/display/plain-text.ts";
import { padded, paint, type Terminal, widthOf, wrapped } from "../../messages/display/terminal.ts";
import { JOINS } from "../../messages/joins.ts";
import type { Language } from "../../messages/language.ts";
import { POWERS, type PowerStyle, shortened, wordPower, wordWhyIgnored } from "../../messages/powers.ts";
import type { PowerChange, ShownPower } from "../../model/powers.ts";
import type { AgentView, LoadsView } from "../view.ts";
import { MARKS, MAX_ALIKE_ROWS } from "./rows.ts";

/** A longer label takes a line of its own. */
const MAX_LABEL_WIDTH = 52;
const MIN_NOTE_WIDTH = 30;
/** In Markdown, one command must leave room for the rest of the report. */
const MAX_MARKDOWN_TEXT = 4000;

const CHANGE_MARKS = { gained: MARKS.gained, lost: MARKS.gone, edited: MARKS.changed, script: MARKS.changed };

interface PowerRow {
  readonly mark?: (typeof MARKS)[keyof typeof MARKS];
  readonly kind: string;
  readonly label: string;
  readonly place: string;
  readonly note: string;
}

function rowsOf({ powers, since }: AgentView, { language, showsAll }: LoadsView, style: PowerStyle): PowerRow[] {
  const rowOf = (change: PowerChange<ShownPower>): PowerRow => {
    const { kind, path, line, ignored } = change.power;
    const { label, notes } = wordPower(change, POWERS.in(language), style);
    const place = change.change === "script" ? "" : style.quote(line ? `${path}:${line}` : path);
    const ownMark = since ? CHANGE_MARKS[change.change] : undefined;
    const mark = ignored ? MARKS.damaged : ownMark;
    return { mark, kind: POWERS.in(language).kind({ kind }), label, place, note: JOINS.in(language).notes(notes) };
  };
  if (since) return powers.changes.map(rowOf);
  return groupBy(powers.all, ({ kind, ignored }) => `${kind} ${!ignored}`).flatMap((alike) => {
    const rows = alike.map((power) => rowOf({ change: "gained", power }));
    // Lists of rules run to hundreds. Commands, hosts and modes are all shown.
    const isRule = alike.map(
      ({ kind, name, source = "" }) => (kind === "allows" || kind === "denies") && !name.startsWith(source),
    );
    const extra = new Set(showsAll ? [] : rows.filter((_, index) => isRule[index]).slice(MAX_ALIKE_ROWS));
    const [first] = extra;
    if (!first || extra.size === 1) return rows;
    const label = POWERS.in(language).more({ count: extra.size });
    return [...rows.filter((row) => !extra.has(row)), { ...first, label, place: "", note: style.quote("--all") }];
  });
}

export function powerLines(agent: AgentView, view: LoadsView, terminal: Terminal): string[] {
  const { language } = view;
  const rows = rowsOf(agent, view, {
    quote: (text) => plain(shortened(text, Infinity, POWERS.in(language))),
    why: (why) => plain(wordWhyIgnored(why, language)),
  });
  const columns = terminal.columns ?? Infinity;
  const kindWidth = rows.reduce((most, { kind }) => Math.max(most, widthOf(kind)), 0) + 3;
  const indent = 4 + kindWidth;
  const room = Math.min(MAX_LABEL_WIDTH, columns - indent - MIN_NOTE_WIDTH);
  const width = rows
    .map(({ label }) => widthOf(label))
    .reduce((most, own) => (own > room ? most : Math.max(most, own)), 0);
  const lines = rows.map(({ mark, kind, label, place, note }) => {
    const start = `  ${mark ? paint(terminal, mark.color, mark.sign) : " "} ${padded(kind, kindWidth)}`;
    const rest = JOINS.in(language).notes([place, note]);
    const column = indent + width + 3;
    // A CI runner obeys "::" at the start of a line.
    const below = (text: string, from: number): string =>
      paint(terminal, "dim", wrapped(terminal, text, from, from).replace(/^( *)::/gm, "$1./::"));
    if (!rest) return start + label;
    if (widthOf(label) <= width) return `${start}${padded(label, width)}   ${below(rest, column)}`;
    return `${start}${label}\n${" ".repeat(indent + 2)}${below(rest, indent + 2)}`;
  });
  return lines.length && !agent.since ? [`  ${POWERS.in(language).heading()}`, ...lines] : lines;
}

export function powerTable(agent: AgentView, view: LoadsView): string[] {
  const { language } = view;
  const rows = rowsOf(agent, view, markdownStyle(language));
  if (!rows.length) return [];
  const { power, what, where, note } = POWERS.in(language).columns();
  return [
    "",
    tableRow(["", power, what, where, note]),
    tableRow(["---", "---", "---", "---", "---"]),
    ...rows.map((row) => tableRow([row.mark?.sign ?? "", row.kind, row.label, row.place, row.note])),
  ];
}

function markdownStyle(language: Language): PowerStyle {
  return {
    quote: (text) => wholeCode(shortened(text, MAX_MARKDOWN_TEXT, POWERS.in(language))),
    why: (why) => prose(wordWhyIgnored(why, language)),
  };
}
