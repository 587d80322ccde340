import type { Fix } from "../agents/model.ts";
import type { Change, Edit } from "../snapshot/change.ts";

export function safe(summary: string, ...changes: Change[]): Fix {
  return { safety: "safe", summary, changes };
}

export function unsafe(summary: string, ...changes: Change[]): Fix {
  return { safety: "unsafe", summary, changes };
}

export function edit(path: string, ...edits: Edit[]): Change {
  return { kind: "edit", path, edits };
}

export function replace({ start, end }: { start: number; end: number }, text: string): Edit {
  return { start, end, text };
}

export function insert(offset: number, text: string): Edit {
  return { start: offset, end: offset, text };
}
