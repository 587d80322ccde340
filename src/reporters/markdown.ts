// A lint for a pull request comment or a job summary.
import type { Finding } from "../engine/finding.ts";
import type { LintResult } from "../engine/result.ts";
import { CLOSING } from "../messages/closing.ts";
import { wordShortfalls } from "../messages/comparison.ts";
import { bounded, code, prose, tableRow } from "../messages/display/markdown-text.ts";
import { ENGLISH } from "../messages/language.ts";
import { uncheckedNotes } from "../messages/notes.ts";
import { REPORT } from "../messages/report.ts";
import { byCause, severityCountsOf, uncheckedPathsOf } from "./findings.ts";

const MAX_PLACES = 10;

export function markdown(result: LintResult): string {
  const { findings, fixed, closing, language = ENGLISH } = result;
  const say = REPORT.in(language);
  const placesOf = (alike: readonly Finding[]): string => {
    const places = alike.slice(0, MAX_PLACES).map(({ path, line }) => code(`${path}:${line}`));
    return [
      ...places,
      ...(alike.length > MAX_PLACES ? [say.morePlaces({ count: alike.length - MAX_PLACES })] : []),
    ].join(", ");
  };
  // If the report has to be cut, it is the errors that stay.
  const groups = byCause(findings).sort(
    ({ alike: [a] }, { alike: [b] }) => Number(b.severity === "error") - Number(a.severity === "error"),
  );
  const rows = [
    ...groups.map(({ alike, likewise }) => {
      const [{ severity, rule, message, help }] = alike;
      const places = placesOf(alike) + (likewise.length ? `; ${say.likewise()} ${placesOf(likewise)}` : "");
      return [`${say.severity({ severity })} ${code(rule)}`, places, prose(message), prose(help)];
    }),
    ...fixed.map(({ rule, path, repair = "" }) => [`${say.fixed()} ${code(rule)}`, code(path), prose(repair), ""]),
  ];
  const { rule, place, message, help } = say.columns();
  const table = [[rule, place, message, help], ["---", "---", "---", "---"], ...rows].map(tableRow);
  const clean = closing ? CLOSING.in(language).checked(closing) : say.noFindings();
  const lines = [
    `**lint-instructions**: ${findings.length ? say.counts(severityCountsOf(findings)) : clean}`,
    ...uncheckedNotes(uncheckedPathsOf(result), language).flatMap((note) => ["", prose(note)]),
    ...(rows.length ? ["", ...table] : []),
    ...wordShortfalls(result.shortfalls ?? [], language).flatMap((line) => ["", prose(line)]),
  ];
  return bounded(lines, (count) => say.linesLeftOut({ count }));
}
