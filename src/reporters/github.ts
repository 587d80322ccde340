// Workflow commands, which GitHub Actions shows as annotations on the pull request.

import type { LintResult } from "../engine/result.ts";
import { plain } from "../messages/display/plain-text.ts";
import { ENGLISH } from "../messages/language.ts";
import { uncheckedNotes } from "../messages/notes.ts";
import { REPORT } from "../messages/report.ts";
import { severityCountsOf, uncheckedPathsOf } from "./findings.ts";

/** GitHub shows this many errors, and as many warnings, for a step. The rest appear only in its log. */
const MAX_ANNOTATIONS = 10;

const escapeData = (text: string): string => text.replace(/[%\r\n]/g, encodeURIComponent);

/** A newline is encoded, not spelt out, so that the runner still finds the file. */
const escapeProperty = (text: string): string => plain(escapeData(text)).replace(/[:,]/g, encodeURIComponent);

export function github(result: LintResult): string {
  const { findings, language = ENGLISH } = result;
  const say = REPORT.in(language);
  const annotations = findings.map(({ rule, severity, path, line, column, message, help }) => {
    const properties = `file=${escapeProperty(path)},line=${line},col=${column},title=${escapeProperty(rule)}`;
    // The log shows only the message, so it repeats the place.
    const text = [`${path}:${line}:${column}: ${message}`, ...(help ? [`${say.help()} ${help}`] : [])]
      .map(plain)
      .join("\n");
    return `::${severity === "error" ? "error" : "warning"} ${properties}::${escapeData(text)}\n`;
  });
  const { errors, warnings } = severityCountsOf(findings);
  const hidden = { errors: Math.max(0, errors - MAX_ANNOTATIONS), warnings: Math.max(0, warnings - MAX_ANNOTATIONS) };
  // Notices have a limit of their own, so these are shown even when errors and warnings are over theirs.
  const notices = [
    ...(hidden.errors || hidden.warnings ? [say.annotationsLeftOut({ ...hidden, max: MAX_ANNOTATIONS })] : []),
    ...uncheckedNotes(uncheckedPathsOf(result), language),
  ].map((text) => `::notice title=lint-instructions::${escapeData(plain(text))}\n`);
  return [...annotations, ...notices].join("");
}
