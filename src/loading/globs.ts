import { library } from "../formats/libraries.ts";
import { childOf, ROOT } from "../snapshot/paths.ts";
import type { Snapshot } from "../snapshot/snapshot.ts";

const MAX_PATTERN_LENGTH = 512;
/** Stars after the first in one name. Each multiplies the time that a match can take. */
const MAX_EXTRA_STARS = 2;
const MAX_GLOBSTARS = 3;
const MAX_GROUPS = 6;
const MAX_PATTERNS = 200;

export function isGlob(pattern: string): boolean {
  return /[*?[{]/.test(pattern);
}

/** Splits at the commas that are not inside braces. */
export function splitPatterns(list: string): string[] {
  const patterns = [];
  let [start, depth] = [0, 0];
  for (const { 0: mark, index } of `${list},`.matchAll(/[{},]/g)) {
    if (mark !== ",") depth = Math.max(0, depth + (mark === "{" ? 1 : -1));
    else if (depth === 0 || index === list.length) {
      if (patterns.push(list.slice(start, index).trim()) === MAX_PATTERNS) break;
      start = index + 1;
    }
  }
  return patterns.filter(Boolean);
}

/** Those of `paths` that match. A pattern that could backtrack without end matches nothing. */
export function matching(pattern: string, paths: readonly string[]): string[] {
  if (!pattern || !isTame(pattern)) return [];
  // Parentheses are folder names in some frameworks, and a way to nest repeats for an attacker.
  const literal = pattern.replace(/\\.|[()|+]/g, (mark) => (mark.length > 1 ? mark : `\\${mark}`));
  const isMatch = library("picomatch")(literal, { dot: true, noextglob: true, windows: false });
  return paths.filter((path) => isMatch(path));
}

function isTame(pattern: string): boolean {
  if (pattern.length > MAX_PATTERN_LENGTH) return false;
  const count = (text: string, mark: RegExp): number => text.match(mark)?.length ?? 0;
  const extraStars = pattern.split(/[/,]/).reduce((sum, name) => sum + Math.max(0, count(name, /\*+/g) - 1), 0);
  return (
    extraStars <= MAX_EXTRA_STARS && count(pattern, /\*\*/g) <= MAX_GLOBSTARS && count(pattern, /\{/g) <= MAX_GROUPS
  );
}

/** Whether a path matches any pattern. One without a "/" is tried on the file's name. */
export function matchesAny(patterns: readonly string[], path: string): boolean {
  return patterns
    .slice(0, MAX_PATTERNS)
    .some((pattern) => matching(pattern.includes("/") ? pattern : pattern.replace(/^!?/, "$&**/"), [path]).length > 0);
}

/** The paths that a pattern names. Only the folder that it starts in is searched. */
export function expand(snapshot: Snapshot, pattern: string, base: string = ROOT): string[] {
  const segments = pattern.split("/");
  const firstGlob = segments.findIndex(isGlob);
  if (firstGlob < 0) return [childOf(base, pattern)];
  const folder = segments.slice(0, firstGlob).reduce(childOf, base);
  const rest = segments.slice(firstGlob).join("/");
  const below = rest.includes("/") || rest.includes("**") ? namesBelow(snapshot, folder) : snapshot.namesIn(folder);
  return matching(rest, below).map((name) => childOf(folder, name));
}

function namesBelow(snapshot: Snapshot, folder: string): string[] {
  const offset = folder === ROOT ? 0 : folder.length + 1;
  return snapshot.memo(`below:${folder}`, () => snapshot.walk(folder).map((path) => path.slice(offset)));
}
