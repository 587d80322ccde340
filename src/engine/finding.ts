// Findings as the API and the reporters see them.

import { masked, maskFor } from "../analyses/secrets/mask.ts";
import { oncePer } from "../collections.ts";
import type { Change, Edit } from "../snapshot/change.ts";
import type { Content } from "../snapshot/content.ts";
import type { Snapshot } from "../snapshot/snapshot.ts";
import { lineAt, locator, type Position, type Span } from "../text/text.ts";
import type { Draft } from "./lint.ts";

/** Lines and columns start at 1, and columns count UTF-16 code units. The end is one past the last character. */
export interface Range {
  readonly line: number;
  readonly column: number;
  readonly endLine: number;
  readonly endColumn: number;
}

/** A change of a fix, whose edits have a range as well as offsets. */
type RangedChange =
  | Exclude<Change, { kind: "edit" }>
  | { readonly kind: "edit"; readonly path: string; readonly edits: readonly (Edit & Range)[] };

export interface Finding extends Range {
  readonly rule: string;
  readonly severity: "error" | "warn";
  /** Relative to the repository's root, with "/". */
  readonly path: string;
  readonly message: string;
  readonly help: string;
  readonly related: readonly { readonly path: string }[];
  readonly fix: "safe" | "unsafe" | null;
  /**
   * What the fix changes, with offsets into the files as they were linted. Only `fix()` tries the changes out first. Left
   * out if they contain a secret.
   */
  readonly changes?: readonly RangedChange[];
  /** @internal Identifies the mistake across versions of the repository. */
  readonly id?: string;
  /** @internal Findings of one rule with the same group have the same cause. */
  readonly group?: string;
  /** @internal The line to show, and how many code units of it to underline. */
  readonly frame?: { readonly text: string; readonly length: number; readonly label?: string };
  /** @internal The related places that have a span. The mistake is as much theirs, so an editor marks them too. */
  readonly counterparts?: readonly (Range & { readonly path: string })[];
  /** @internal What the fix does. */
  readonly repair?: string;
  /** @internal The fix leaves a step to the user, so the finding stays. */
  readonly isFixPartial?: boolean;
  /** @internal A secret is masked in `changes`, so applying them would damage the file. */
  readonly hasMaskedChanges?: boolean;
}

const locatorOf = oncePer(({ text }: Content) => locator(text));

/** @internal Every finding that is shown is built here, so that its secrets are always masked. */
export function findingOf(draft: Draft): Finding {
  const { path, changes, ...rest } = unmaskedFindingOf(draft);
  const mask = maskFor(draft.snapshot, draft.base);
  const shown = masked(changes, mask);
  const hasMaskedChanges = shown !== changes && JSON.stringify(shown) !== JSON.stringify(changes);
  return { ...masked(rest, mask), path, changes: shown, ...(hasMaskedChanges && { hasMaskedChanges }) };
}

function unmaskedFindingOf(draft: Draft): Finding {
  const { rule, severity, path, message, help = "", related = [], fix, snapshot, label, span, id, group } = draft;
  const others = new Set([...related.map((other) => other.path), ...(draft.link ? [draft.link] : [])]);
  others.delete(path);
  const { content } = (span && snapshot.read(path)) ?? {};
  return {
    rule,
    severity,
    path,
    ...rangeOf(content, span),
    message,
    help,
    related: [...others].map((other) => ({ path: other })),
    fix: fix?.safety ?? null,
    changes: fix?.changes.map((change) => withRanges(snapshot, change)),
    id,
    group,
    frame: content && span && { ...frameOf(content, span), label },
    counterparts: related.flatMap((other) =>
      other.span ? { path: other.path, ...rangeOf(snapshot.read(other.path)?.content, other.span) } : [],
    ),
    repair: fix?.summary,
    isFixPartial: fix?.partial,
  };
}

/** @internal */
function rangeOf(content: Content | undefined, span: Span | undefined): Range {
  if (!span || !content) return { line: 1, column: 1, endLine: 1, endColumn: 1 };
  const positionOf = (offset: number): Position => locatorOf(content)(Math.min(offset, content.text.length));
  const end = positionOf(span.end);
  return { ...positionOf(span.start), endLine: end.line, endColumn: end.column };
}

function frameOf(content: Content, span: Span): { text: string; length: number } {
  const { text } = content;
  const start = Math.min(span.start, text.length);
  // Looking back for the line's start would be quadratic, with many findings on one line.
  const line = lineAt(text, start - locatorOf(content)(start).column + 1);
  return { text: line.text, length: Math.max(0, Math.min(span.end, line.end) - start) };
}

function withRanges(snapshot: Snapshot, change: Change): RangedChange {
  if (change.kind !== "edit") return change;
  const content = snapshot.read(change.path)?.content;
  return { ...change, edits: change.edits.map((edit) => ({ ...edit, ...rangeOf(content, edit) })) };
}

/** @internal */
export function byPlace(a: Finding, b: Finding): number {
  if (a.path !== b.path) return a.path < b.path ? -1 : 1;
  return a.line - b.line || a.column - b.column;
}
