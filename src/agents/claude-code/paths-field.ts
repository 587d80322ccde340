// The `paths` field, which makes a rule wait until a matching file is opened.
import ignore from "ignore";
import type { Content } from "../../snapshot/content.ts";
import { oncePer } from "../../snapshot/memo.ts";
import { frontmatterOf } from "./frontmatter.ts";

const MOST_PATTERNS = 1000;
const DEEPEST_LIST = 10;

/** Undefined if the file is always loaded. */
export const scopeOf = oncePer((content: Content): string[] | undefined => {
  const patterns = writtenPatterns(frontmatterOf(content).values.paths)
    .slice(0, MOST_PATTERNS)
    .flatMap(expandBraces)
    .map((pattern) => pattern.replace(/\/\*\*$/, ""))
    .filter(Boolean);
  return patterns.some((pattern) => pattern !== "**") ? patterns : undefined;
});

/** The strings of the field, split at each comma that is not in braces. */
export function writtenPatterns(value: unknown, depth = 0): string[] {
  // An alias can make a list hold itself.
  if (Array.isArray(value))
    return depth > DEEPEST_LIST ? [] : [...new Set(value)].flatMap((item) => writtenPatterns(item, depth + 1));
  if (typeof value !== "string") return [];
  const patterns = [""];
  let braces = 0;
  for (const character of value) {
    braces += character === "{" ? 1 : character === "}" ? -1 : 0;
    if (character === "," && braces === 0) patterns.push("");
    else patterns[patterns.length - 1] += character;
  }
  return patterns.map((pattern) => pattern.trim()).filter(Boolean);
}

/** Claude Code's own kind: no ranges, blanks are trimmed, and one alternative is enough. */
function expandBraces(pattern: string): string[] {
  const done: string[] = [];
  const pending = [pattern];
  for (let steps = 0; pending.length && steps < MOST_PATTERNS; steps++) {
    const next = pending.pop() as string;
    const close = next.indexOf("}");
    const open = next.lastIndexOf("{", close);
    if (close < 0 || open < 0) done.push(next);
    else {
      const alternatives = next.slice(open + 1, close).split(",", MOST_PATTERNS);
      pending.push(...alternatives.reverse().map((part) => next.slice(0, open) + part.trim() + next.slice(close + 1)));
    }
  }
  return [...done, ...pending];
}

/** As in a .gitignore, but in any letter case. `path` is relative to the folder that holds `.claude`. */
export function scopeMatches(patterns: readonly string[], path: string): boolean {
  return ignore({ allowRelativePaths: true }).add(patterns).ignores(path);
}
