import type { Fix } from "../model/report.ts";
import type { Change, Edit } from "../snapshot/change.ts";

export function safe(...changes: Change[]): Fix {
  return { safety: "safe", changes };
}

export function unsafe(...changes: Change[]): Fix {
  return { safety: "unsafe", changes };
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
