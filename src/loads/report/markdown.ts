// `loads` for a pull request comment or a job summary.

import { bounded, code, prose, tableRow } from "../../messages/display/markdown-text.ts";
import { LOADS } from "../../messages/loads.ts";
import { REPORT } from "../../messages/report.ts";
import type { LoadsView } from "../view.ts";
import { powerTable } from "./powers.ts";
import { MARKS, type Row } from "./rows.ts";
import { sectionsOf } from "./sections.ts";

export function loadsMarkdown(view: LoadsView): string {
  const { item, tokens, note } = LOADS.in(view.language).columns();
  const head = [tableRow(["", item, tokens, note]), tableRow(["---", "---", "---:", "---"])];
  const lines = sectionsOf(view).flatMap(({ agent, title, summary, rows }) => {
    const items = rows.length ? ["", ...head, ...rows.map(rowOf)] : [];
    const powers = powerTable(agent, view);
    return ["", `**${prose(title)}**: ${summary}`, ...(agent.since ? [...powers, ...items] : [...items, ...powers])];
  });
  return bounded(lines.slice(1), (count) => REPORT.in(view.language).linesLeftOut({ count }));
}

function rowOf({ mark, depth, label, isPhrase, tokens = "", share, note = "" }: Row): string {
  const phrase = mark ? label : `**${label}**`;
  const name = isPhrase ? phrase : `${depth ? "└ " : ""}${code(label)}`;
  return tableRow([mark ? MARKS[mark].sign : "", name, share ? `${tokens} (${share})` : tokens, prose(note)]);
}
