import type { Fix } from "../model/report.ts";
import type { Change, Edit } from "../snapshot/change.ts";

export function safe(...changes: (Change | string)[]): Fix {
  return { safety: "safe", ...partsOf(changes) };
}

export function unsafe(...changes: (Change | string)[]): Fix {
  return { safety: "unsafe", ...partsOf(changes) };
}

/** A leading string is the summary of a fix whose rule has no templates yet. */
function partsOf(parts: (Change | string)[]): Omit<Fix, "safety"> {
  return {
    summary: parts.find((part) => typeof part === "string"),
    changes: parts.filter((part) => typeof part !== "string"),
  };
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
