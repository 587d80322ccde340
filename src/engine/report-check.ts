// Plugins are JavaScript, so what they yield is checked before anything relies on its types.

import type { Location, Report } from "../model/report.ts";
import type { Change } from "../snapshot/change.ts";
import type { Span } from "../text/text.ts";

export function checkReport(report: Report): Report {
  const { message, help = "", label = "", related = [], fix } = report ?? {};
  demand(isLocation(report) && related.every(isLocation), "a report needs a path, and a span needs a start and an end");
  demand([message, help, label].every(isString) && message !== "", "a report needs a message");
  if (!fix) return report;
  demand(fix.safety === "safe" || fix.safety === "unsafe", 'a fix needs a safety of "safe" or "unsafe"');
  demand(isString(fix.summary), "a fix needs a summary");
  demand(
    Array.isArray(fix.changes) && fix.changes.every(isChange),
    "a fix needs a list of changes, whose edits do not overlap",
  );
  return report;
}

function demand(holds: boolean, message: string): void {
  if (!holds) throw new Error(message);
}

function isString(value: unknown): boolean {
  return typeof value === "string";
}

function isSpan({ start, end }: Span): boolean {
  return Number.isInteger(start) && Number.isInteger(end) && start >= 0 && start <= end;
}

function isLocation(location: Location): boolean {
  return isString(location?.path) && (!location.span || isSpan(location.span));
}

function isChange(change: Change): boolean {
  if (!isString(change?.path)) return false;
  if (change.kind === "create") return isString(change.text);
  if (change.kind === "symlink") return isString(change.target);
  if (change.kind === "rename") return isString(change.to);
  if (change.kind === "mode") return typeof change.executable === "boolean";
  if (change.kind === "unstage") return true;
  if (change.kind !== "edit" || !Array.isArray(change.edits)) return false;
  return change.edits
    .toSorted((a, b) => a.start - b.start)
    .every((edit, index, all) => isSpan(edit) && isString(edit.text) && edit.start >= (all[index - 1]?.end ?? 0));
}
