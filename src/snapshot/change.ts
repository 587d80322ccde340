/** Replaces the text from `start` up to `end`. Offsets are UTF-16 indexes into `Content.text`. */
export interface Edit {
  readonly start: number;
  readonly end: number;
  readonly text: string;
}

/** One step of a fix. */
export type Change =
  | { readonly kind: "edit"; readonly path: string; readonly edits: readonly Edit[] }
  | { readonly kind: "create"; readonly path: string; readonly text: string }
  | { readonly kind: "symlink"; readonly path: string; readonly target: string }
  | { readonly kind: "rename"; readonly path: string; readonly to: string }
  | { readonly kind: "mode"; readonly path: string; readonly executable: boolean }
  | { readonly kind: "unstage"; readonly path: string };

/** The edits must not overlap. */
export function applyEdits(text: string, edits: readonly Edit[]): string {
  let result = "";
  let copiedUpTo = 0;
  for (const edit of edits.toSorted((a, b) => a.start - b.start || a.end - b.end)) {
    result += text.slice(copiedUpTo, edit.start) + edit.text;
    copiedUpTo = edit.end;
  }
  return result + text.slice(copiedUpTo);
}

export function pathsOf(change: Change): string[] {
  return change.kind === "rename" ? [change.path, change.to] : [change.path];
}
