import { type Change, edit, insert, lineEndOf, linesOf, type Snapshot, startOf } from "../../src/kit.ts";

export const GITIGNORE = ".gitignore";

/** A pattern with a slash is anchored to the root, unless it says otherwise. */
export function patternFor(name: string): string {
  return name.includes("/") && !name.startsWith("**/") ? `**/${name}` : name.replace(/^[#!]/, "\\$&");
}

/** Adds patterns at the end of the root's .gitignore, but never in a block that a generator rewrites. */
export function addPatterns(snapshot: Snapshot, patterns: readonly string[]): Change {
  const text = snapshot.read(GITIGNORE)?.content.text;
  if (text === undefined) return { kind: "create", path: GITIGNORE, text: `${patterns.join("\n")}\n` };
  const eol = lineEndOf(text);
  const lines = patterns.join(eol);
  const offset = openBlockStart(text) ?? text.length;
  const isAfterLineEnd = offset === startOf(text) || text[offset - 1] === "\n";
  return edit(GITIGNORE, insert(offset, isAfterLineEnd ? lines + eol : eol + lines));
}

/** Where a generator's block starts that runs to the end of the file. */
function openBlockStart(text: string): number | undefined {
  let start: number | undefined;
  for (const line of linesOf(text)) {
    if (/^#\W*end\b/i.test(line.text)) start = undefined;
    else if (/^#.*\b(?:ruler|rulesync)\b|^#\W*(?:start|begin)\b.*generated/i.test(line.text)) start ??= line.start;
  }
  return start;
}
