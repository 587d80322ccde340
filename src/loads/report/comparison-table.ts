// `loads --compare`: a row for each thing, and a column for each agent.

import type { Access, ComparedItem } from "../../analyses/sharing/comparison.ts";
import { groupBy } from "../../collections.ts";
import { COMPARISON } from "../../messages/comparison.ts";
import { bounded, code, prose, tableRow } from "../../messages/display/markdown-text.ts";
import { plain, plainPath } from "../../messages/display/plain-text.ts";
import { padded, paint, type Terminal, widthOf } from "../../messages/display/terminal.ts";
import { LOADS } from "../../messages/loads.ts";
import { REPORT } from "../../messages/report.ts";
import { numberOf } from "../../messages/wording.ts";
import type { LoadsView } from "../view.ts";
import { MARKS, sumOf } from "./rows.ts";

const SIGNS = {
  loaded: MARKS.loaded,
  later: MARKS.later,
  cut: MARKS.damaged,
  twice: { sign: "2", color: "yellow" },
  elsewhere: MARKS.passed,
  lacks: MARKS.lost,
  unknown: { sign: "?", color: "dim" },
} as const satisfies Record<Access, unknown>;

/** How wide the table may be where there is no terminal to ask. */
const PIPE_COLUMNS = 120;

interface Part {
  readonly heading: string;
  readonly rows: readonly { readonly name: string; readonly cells: readonly Access[] }[];
}

/** One part for each kind of item. Rows with the same cells are grouped together. */
function partsOf({ compared, agents, language }: LoadsView): Part[] {
  const cellsOf = ({ access }: ComparedItem): Access[] => agents.map(({ model }) => access.get(model) ?? "unknown");
  return groupBy(compared, ({ kind }) => kind).map((things) => ({
    heading: COMPARISON.in(language).heading({ kind: things[0].kind, count: things.length }),
    rows: groupBy(things, (thing) => cellsOf(thing).join())
      .flat()
      .map((thing) => ({ name: thing.name, cells: cellsOf(thing) })),
  }));
}

/** Explains only the signs that the table uses. */
function legendOf(parts: readonly Part[], { language }: LoadsView): string[] {
  const used = new Set(parts.flatMap(({ rows }) => rows.flatMap(({ cells }) => cells)));
  return (Object.keys(SIGNS) as Access[])
    .filter((access) => used.has(access))
    .map((access) => `${SIGNS[access].sign} ${COMPARISON.in(language).access({ access })}`);
}

export function comparisonTable(view: LoadsView, terminal: Terminal): string {
  const say = COMPARISON.in(view.language);
  const parts = partsOf(view);
  if (!parts.length) return `${say.nothing()}\n`;
  const room = terminal.columns ?? PIPE_COLUMNS;
  const table = withNamesAcross(parts, view, terminal, room) ?? withNamesInSteps(parts, view, terminal);
  const legend = linesOf(legendOf(parts, view), room).map((line) => paint(terminal, "dim", line));
  return `${[paint(terminal, "bold", plain(say.title(view))), "", ...table, "", ...legend].join("\n")}\n`;
}

function linesOf(entries: readonly string[], room: number): string[] {
  const lines: string[] = [];
  for (const entry of entries) {
    const longer = `${lines.at(-1)}   ${entry}`;
    if (lines.length && widthOf(longer) <= room) lines[lines.length - 1] = longer;
    else lines.push(entry);
  }
  return lines;
}

function signOf(access: Access, terminal: Terminal): string {
  return paint(terminal, SIGNS[access].color, SIGNS[access].sign);
}

/** The table with the agents' names in one header row. Undefined if that is too wide. */
function withNamesAcross(
  parts: readonly Part[],
  { agents, language }: LoadsView,
  terminal: Terminal,
  room: number,
): string[] | undefined {
  const total = LOADS.in(language).total();
  const names = agents.map(({ model }) => model.name);
  const totals = agents.map(({ tokens }) => numberOf(tokens));
  const widths = names.map((name, at) => Math.max(widthOf(name), widthOf(totals[at] ?? "")));
  const labels = [total, ...parts.flatMap(({ rows }) => rows.map(({ name }) => `  ${plainPath(name)}`))];
  const labelWidth = labels.reduce((most, label) => Math.max(most, widthOf(label)), 0);
  if (labelWidth + sumOf(widths.map((width) => width + 2)) > room) return undefined;

  const line = (label: string, cells: readonly string[], cellWidth = widthOf): string =>
    padded(label, labelWidth) +
    cells.map((cell, at) => " ".repeat(2 + (widths[at] ?? 0) - cellWidth(cell)) + cell).join("");
  const rowLine = ({ name, cells }: Part["rows"][number]): string => {
    const signs = cells.map((access) => signOf(access, terminal));
    return line(`  ${plainPath(name)}`, signs, () => 1);
  };
  return [
    paint(terminal, "bold", line("", names)),
    ...parts.flatMap(({ heading, rows }) => [heading, ...rows.map(rowLine)]),
    line(total, totals),
  ];
}

/** The narrow table: two characters per agent, and the item's name last, so that all agents fit and no path is cut. */
function withNamesInSteps(parts: readonly Part[], { agents, language }: LoadsView, terminal: Terminal): string[] {
  const steps = agents.map(({ model }, at) => `${"│ ".repeat(at)}${model.name}`);
  const stepWidth = Math.max(...steps.map(widthOf));
  const head = agents.map(({ tokens }, at) => {
    const cost = paint(terminal, "dim", COMPARISON.in(language).tokens({ tokens }));
    return `${padded(steps[at] ?? "", stepWidth)}  ${cost}`;
  });
  const rails = "│ ".repeat(agents.length);
  return [
    ...head,
    ...parts.flatMap(({ heading, rows }) => [
      `${rails} ${paint(terminal, "bold", heading)}`,
      ...rows.map(
        ({ name, cells }) => `${cells.map((access) => signOf(access, terminal)).join(" ")}    ${plainPath(name)}`,
      ),
    ]),
  ];
}

export function comparisonMarkdown(view: LoadsView): string {
  const { agents, language } = view;
  const say = COMPARISON.in(language);
  const parts = partsOf(view);
  if (!parts.length) return `${say.nothing()}\n`;
  // If the table has to be cut, the legend and the totals stay.
  const lines = [
    `**${prose(say.title(view))}**: ${legendOf(parts, view).join(", ")}`,
    "",
    tableRow([LOADS.in(language).columns().item, ...agents.map(({ model }) => model.name)]),
    tableRow(["---", ...agents.map(() => ":---:")]),
    tableRow([LOADS.in(language).total(), ...agents.map(({ tokens }) => numberOf(tokens))]),
    ...parts.flatMap(({ heading, rows }) => [
      tableRow([`**${heading}**`, ...agents.map(() => "")]),
      ...rows.map(({ name, cells }) => tableRow([code(name), ...cells.map((access) => SIGNS[access].sign)])),
    ]),
  ];
  return bounded(lines, (count) => REPORT.in(language).linesLeftOut({ count }));
}
