// Picks the fixes that can be made together. The others wait for the next pass.

import { cached } from "../collections.ts";
import { type Change, pathsOf } from "../snapshot/change.ts";
import type { Fixable } from "./verdict.ts";

const BLOCK_LENGTH = 1024;
/** Longer than any file that is edited. A plugin may give an end far past that of the text. */
const MAX_EDIT_LENGTH = 2 ** 24;

/** Errors go first. Two fixes may share a change, as when both add one line to .gitignore. */
export function withoutOverlaps(drafts: readonly Fixable[]): Fixable[] {
  const byPath = new Map<string, Change[]>();
  const byBlock = new Map<string, Change[]>();
  const neighboursOf = (change: Change): Change[] => {
    if (change.kind !== "edit") return pathsOf(change).flatMap((path) => byPath.get(path) ?? []);
    return [change.path, ...blocksOf(change)].flatMap((block) => byBlock.get(block) ?? []);
  };
  return drafts
    .toSorted((a, b) => Number(b.severity === "error") - Number(a.severity === "error"))
    .filter(({ fix }) => {
      if (fix.changes.some((change) => neighboursOf(change).some((other) => overlap(change, other)))) return false;
      for (const change of fix.changes) {
        for (const path of pathsOf(change)) cached(byPath, path, () => []).push(change);
        for (const block of blocksOf(change)) cached(byBlock, block, () => []).push(change);
      }
      return true;
    });
}

/** Map keys for the blocks of a file that a change touches, so that an edit is compared only with those near it. */
function blocksOf(change: Change): string[] {
  if (change.kind !== "edit") return pathsOf(change);
  const blocks = new Set<string>();
  for (const { start, end } of change.edits) {
    const last = Math.floor(Math.min(end, start + MAX_EDIT_LENGTH) / BLOCK_LENGTH);
    for (let block = Math.floor(start / BLOCK_LENGTH); block <= last; block++) blocks.add(`${change.path}\0${block}`);
  }
  return [...blocks];
}

function overlap(a: Change, b: Change): boolean {
  const touch =
    a.kind !== "edit" ||
    b.kind !== "edit" ||
    a.edits.some((x) => b.edits.some((y) => x.start <= y.end && y.start <= x.end));
  return touch && JSON.stringify(a) !== JSON.stringify(b);
}
