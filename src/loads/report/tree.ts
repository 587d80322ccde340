// `loads` for a terminal.

import { plain, plainPath } from "../../messages/display/plain-text.ts";
import { padded, paint, type Terminal, widthOf, wrapped } from "../../messages/display/terminal.ts";
import { JOINS } from "../../messages/joins.ts";
import { LOADS } from "../../messages/loads.ts";
import type { LoadsView } from "../view.ts";
import { powerLines } from "./powers.ts";
import { MARKS, type Row } from "./rows.ts";
import { type Section, sectionsOf } from "./sections.ts";

/** A longer label takes a line of its own, instead of pushing every line wider. */
const MAX_LABEL_WIDTH = 52;
const MAX_LABEL_SHARE = 0.45;
/** With less room than this beside the numbers, a note goes below them. */
const MIN_NOTE_WIDTH = 20;
const NOTE_INDENT = 6;

interface Columns {
  readonly title: number;
  readonly label: number;
  readonly tokens: number;
}

export function loadsTree(view: LoadsView, terminal: Terminal): string {
  const { notes } = JOINS.in(view.language);
  const isChange = view.agents.some(({ since }) => since);
  // A change needs no "tokens" column header, since its title gives the unit.
  const headOver = (rows: readonly Row[]): Row[] =>
    !isChange && rows.some(({ tokens }) => tokens)
      ? [{ label: "", tokens: LOADS.in(view.language).tokensColumn() }]
      : [];
  const sections = sectionsOf(view).map((section) => ({
    ...section,
    rows: [...headOver(section.rows), ...section.rows].map((row) => ({
      ...row,
      note: notes([row.share ?? "", row.note ?? ""]),
    })),
  }));
  const rows = sections.flatMap((section) => section.rows);
  const room = Math.min(MAX_LABEL_WIDTH, (terminal.columns ?? Infinity) * MAX_LABEL_SHARE);
  const columns = {
    title: widest(sections.map(({ title }) => plain(title))),
    label: widest(
      rows.map((row) => `${row.mark ? "  " : ""}${labelOf(row)}`),
      room,
    ),
    tokens: widest(rows.map(({ tokens = "" }) => tokens)),
  };
  const blocks = sections.map((section) =>
    linesOf(section, powerLines(section.agent, view, terminal), columns, terminal).join("\n"),
  );
  return `${isChange ? blocks.join("\n") : [...blocks, legendOf(rows, view, terminal)].filter(Boolean).join("\n\n")}\n`;
}

function widest(texts: readonly string[], limit = Infinity): number {
  return texts.map(widthOf).reduce((most, width) => (width > limit ? most : Math.max(most, width)), 0);
}

function linesOf(section: Section, powers: readonly string[], columns: Columns, terminal: Terminal): string[] {
  const { agent, title, summary, source, rows } = section;
  const items = rows.flatMap((row) => rowLines(row, columns, terminal));
  const indent = columns.title + 3;
  return [
    `${paint(terminal, "bold", padded(plain(title), columns.title))}   ${wrapped(terminal, summary, indent, 2)}`,
    ...(source ? [`  ${paint(terminal, "dim", wrapped(terminal, source, 2, 2))}`] : []),
    ...(agent.since ? [...powers, ...items] : [...items, ...powers]),
  ];
}

function labelOf({ depth = 0, label }: Row): string {
  return `${depth ? `${"  ".repeat(depth - 1)}└ ` : ""}${plainPath(label)}`;
}

function rowLines(row: Row, columns: Columns, terminal: Terminal): string[] {
  const { mark, depth, tokens = "", share = "", names } = row;
  // An import loads when its importer does, so it needs no mark of its own.
  const isImplied = depth && (mark === "loaded" || mark === "later");
  const ownSign = mark ? `${paint(terminal, MARKS[mark].color, MARKS[mark].sign)} ` : "";
  const sign = isImplied ? "  " : ownSign;
  const label = labelOf(row);
  const gap = columns.label - (mark ? 2 : 0) - widthOf(label);
  const number = " ".repeat(columns.tokens - widthOf(tokens)) + (share ? paint(terminal, "bold", tokens) : tokens);
  const note = noteOf(row, 2 + columns.label + 2 + columns.tokens + 2, terminal);
  const lead = gap < 0 ? `\n${" ".repeat(2 + columns.label)}` : " ".repeat(gap);
  const line = `  ${sign}${label}${lead}  ${number}  ${note}`
    .replace(/(?<! ) +$/gm, "")
    .replace("\n\n", "\n")
    .trimEnd();
  const list = names && wrapped(terminal, names.map(plainPath).join(", "), NOTE_INDENT, NOTE_INDENT);
  return [line, ...(list ? [" ".repeat(NOTE_INDENT) + paint(terminal, "dim", list)] : [])];
}

function noteOf({ note = "" }: Row, column: number, terminal: Terminal): string {
  const text = plain(note);
  const room = (terminal.columns ?? Infinity) - column;
  // A path is not broken, so it needs room of its own.
  const needed = Math.max(Math.min(MIN_NOTE_WIDTH, widthOf(text)), widest(text.match(/[!-~]+/g) ?? []));
  if (room >= needed) return paint(terminal, "dim", wrapped(terminal, text, column, column));
  return `\n${" ".repeat(NOTE_INDENT)}${paint(terminal, "dim", wrapped(terminal, text, NOTE_INDENT, NOTE_INDENT))}`;
}

/** Explains only the marks that the rows use. */
function legendOf(rows: readonly Row[], { language }: LoadsView, terminal: Terminal): string {
  const used = (["loaded", "later", "passed", "damaged", "lost"] as const).filter((mark) =>
    rows.some((row) => row.mark === mark),
  );
  return paint(
    terminal,
    "dim",
    used.map((mark) => `${MARKS[mark].sign} ${LOADS.in(language).mark({ mark })}`).join("   "),
  );
}
