// The `paths` field, which makes a rule wait until a matching file is opened.

import { oncePer } from "../../collections.ts";
import type { Content } from "../../snapshot/content.ts";
import { chainTo } from "../../snapshot/paths.ts";
import { IgnorePatterns } from "../../text/ignore-patterns.ts";
import { frontmatterOf } from "./frontmatter.ts";

/** Braces multiply. Once they have made this many characters, the rest stay as written. */
const MAX_EXPANDED_LENGTH = 256 * 1024;

/** Undefined if the file is always loaded. */
export const scopeOf = oncePer((content: Content) => scopeFrom(writtenPatterns(frontmatterOf(content).values.paths)));

export function scopeFrom(written: readonly string[]): string[] | undefined {
  const patterns = expandBraces(written)
    .map((pattern) => pattern.replace(/\/\*\*$/, ""))
    .filter(Boolean);
  return patterns.some((pattern) => pattern !== "**") ? patterns : undefined;
}

/** Whether some braces of its `paths` were left as written. */
export function hasTooManyPatterns(content: Content): boolean {
  return scopeOf(content)?.some((pattern) => /^[^{}]*\{[^}]*\}/.test(pattern)) ?? false;
}

/** The strings of the field, split at each comma that is not in braces. */
export function writtenPatterns(value: unknown): string[] {
  // Each list is read once, since an alias can make a list hold itself.
  const lists = new Set<unknown>();
  const stringsOf = (item: unknown): string[] => {
    if (typeof item === "string") return [item];
    if (!Array.isArray(item) || lists.has(item)) return [];
    lists.add(item);
    return item.flatMap(stringsOf);
  };
  return stringsOf(value).flatMap(splitAtCommas);
}

function splitAtCommas(value: string): string[] {
  const patterns = [""];
  let braces = 0;
  for (const character of value) {
    if (character === "{") braces++;
    if (character === "}") braces--;
    if (character === "," && braces === 0) patterns.push("");
    else patterns[patterns.length - 1] += character;
  }
  return patterns.map((pattern) => pattern.trim()).filter(Boolean);
}

/** Expands braces as Claude Code does: no ranges, blanks are trimmed, and one alternative is enough. */
function expandBraces(patterns: readonly string[]): string[] {
  const done: string[] = [];
  const pending = patterns.toReversed();
  let room = MAX_EXPANDED_LENGTH;
  for (let next = pending.pop(); next !== undefined; next = pending.pop()) {
    const close = next.indexOf("}");
    const open = close < 0 ? -1 : next.lastIndexOf("{", close);
    const head = next.slice(0, open);
    const tail = next.slice(close + 1);
    const alternatives = open < 0 ? [] : next.slice(open + 1, close).split(",");
    room -= alternatives.length * next.length;
    if (open < 0 || room < 0) done.push(next);
    else pending.push(...alternatives.reverse().map((part) => head + part.trim() + tail));
  }
  return done;
}

const matcherOf = oncePer((patterns: readonly string[]) => new IgnorePatterns(patterns, { ignoresCase: true }));

/** As in a .gitignore, but in any letter case. `path` is relative to the folder that holds `.claude`. */
export function scopeMatches(patterns: readonly string[], path: string): boolean {
  const matcher = matcherOf(patterns);
  return chainTo(path)
    .slice(1)
    .some((step) => matcher.verdict(step, step !== path) === "ignored");
}
