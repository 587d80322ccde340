// A built-in fix is safe only if it names a proof: the reason why it can do no harm. This file checks that the fix makes
// only the kinds of change that its proof allows. The rule is responsible for the proof's other conditions.

import { foreignReaderOf } from "../loading/foreign-readers.ts";
import type { Fix, Proof } from "../model/report.ts";
import { applyEdits, type Change, type Edit } from "../snapshot/change.ts";
import { nameOf } from "../snapshot/paths.ts";
import type { Snapshot } from "../snapshot/snapshot.ts";
import { fencedBlock } from "../text/frontmatter.ts";
import { isSettingsFile } from "./text-guard.ts";

const ALLOWED: Readonly<Record<Proof, (change: Change, snapshot: Snapshot) => boolean>> = {
  "same-meaning": (change, snapshot) => change.kind === "edit" || change.kind === "mode" || repoints(change, snapshot),
  // An import that is there, but misspelt, is corrected in place.
  "asked-for": (change, snapshot) => onlyAdds(change, snapshot) || keepsLines(change, snapshot),
  followed: (change, snapshot) => keepsLines(change, snapshot) || repoints(change, snapshot),
  "never-shared": (change, snapshot) =>
    change.kind === "unstage" || (nameOf(change.path) === ".gitignore" && onlyAdds(change, snapshot)),
};

export function isProved({ proof, changes }: Fix, snapshot: Snapshot): boolean {
  return proof !== undefined && changes.every((change) => ALLOWED[proof](change, snapshot));
}

/**
 * If the fix replaces a word in settings or frontmatter that another product also reads, and may depend on, returns that
 * product's manifest or symlink.
 */
export function foreignReaderAgainst({ proof, changes }: Fix, snapshot: Snapshot): string | undefined {
  if (proof !== "same-meaning") return undefined;
  for (const change of changes) {
    if (change.kind !== "edit") continue;
    const reader = foreignReaderOf(snapshot, change.path);
    if (!reader) continue;
    const text = textAt(snapshot, change.path);
    const end = isSettingsFile(change.path) ? text.length : (fencedBlock(text)?.end ?? 0);
    const edits = change.edits.filter(({ start }) => start < end);
    if (edits.length && losesWord(text.slice(0, end), edits)) return reader;
  }
  return undefined;
}

/** Whether the change creates a file, or only inserts characters into one. */
export function onlyAdds(change: Change, snapshot: Snapshot): boolean {
  if (change.kind !== "edit") return change.kind === "create";
  const text = textAt(snapshot, change.path);
  return change.edits.every((edit) => isSubsequence(text.slice(edit.start, edit.end), edit.text));
}

function keepsLines(change: Change, snapshot: Snapshot): boolean {
  if (change.kind !== "edit") return false;
  const text = textAt(snapshot, change.path);
  return change.edits.every((edit) => !/[\r\n]/.test(text.slice(edit.start, edit.end) + edit.text));
}

function repoints({ kind, path }: Change, snapshot: Snapshot): boolean {
  return kind === "symlink" && snapshot.entry(path)?.kind === "symlink";
}

function textAt(snapshot: Snapshot, path: string): string {
  return snapshot.read(path)?.content.text ?? "";
}

function isSubsequence(part: string, whole: string): boolean {
  let at = 0;
  for (const character of part) {
    at = whole.indexOf(character, at) + 1;
    if (at === 0) return false;
  }
  return true;
}

/** Whether the edits remove or alter a word. Quotes, blanks and punctuation do not count. */
function losesWord(text: string, edits: readonly Edit[]): boolean {
  const wordsOf = (source: string): string[] => source.match(/[\p{L}\p{N}_*]+/gu) ?? [];
  const left = new Map<string, number>();
  for (const word of wordsOf(applyEdits(text, edits))) left.set(word, (left.get(word) ?? 0) + 1);
  for (const word of wordsOf(text)) left.set(word, (left.get(word) ?? 0) - 1);
  return [...left.values()].some((count) => count < 0);
}
