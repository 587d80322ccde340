// Findings as the API and the reporters see them.

import { lineAt, locator } from "../formats/text.ts";
import type { Location } from "../model/location.ts";
import type { Content } from "../snapshot/content.ts";
import { oncePer } from "../snapshot/memo.ts";
import type { Snapshot } from "../snapshot/snapshot.ts";
import type { Issue } from "./lint.ts";

export interface Finding {
  readonly rule: string;
  readonly severity: "error" | "warn";
  /** Relative to the repository's root, with "/". */
  readonly path: string;
  /** From 1. */
  readonly line: number;
  /** From 1, in UTF-16 code units. */
  readonly column: number;
  readonly message: string;
  readonly help: string;
  readonly related: readonly { readonly path: string }[];
  readonly fix: "safe" | "unsafe" | null;
  /** @internal The line to show, and how many code units of it to underline. */
  readonly frame?: { readonly text: string; readonly length: number; readonly label?: string };
  /** @internal What the fix does. */
  readonly repair?: string;
}

const locatorOf = oncePer(({ text }: Content) => locator(text));

export function findingOf(issue: Issue): Finding {
  const { rule, severity, path, message, help = "", related = [], fix, snapshot, label } = issue;
  const others = new Set([...related.map((other) => other.path), ...(issue.link ? [issue.link] : [])]);
  others.delete(path);
  const { frame, ...position } = placeOf(snapshot, issue);
  return {
    rule,
    severity,
    path,
    ...position,
    message,
    help,
    related: [...others].map((other) => ({ path: other })),
    fix: fix?.safety ?? null,
    frame: frame && { ...frame, label },
    repair: fix?.summary,
  };
}

function placeOf(snapshot: Snapshot, { path, span }: Location): Pick<Finding, "line" | "column" | "frame"> {
  const content = span && snapshot.read(path)?.content;
  if (!span || !content) return { line: 1, column: 1 };
  const start = Math.min(span.start, content.text.length);
  const position = locatorOf(content)(start);
  const line = lineAt(content.text, start - position.column + 1);
  return {
    ...position,
    frame: { text: line.text, length: Math.max(0, Math.min(span.end, line.end) - start) },
  };
}

export function byPlace(a: Finding, b: Finding): number {
  return a.path === b.path ? a.line - b.line || a.column - b.column : a.path < b.path ? -1 : 1;
}
