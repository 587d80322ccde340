import { childOf, ROOT } from "../snapshot/paths.ts";
import type { Snapshot } from "../snapshot/snapshot.ts";
import { globMatcher, isGlob } from "../text/glob.ts";

/** Splits at the commas that are not inside braces. */
export function splitPatterns(list: string): string[] {
  const patterns = [];
  let start = 0;
  let depth = 0;
  for (const { 0: mark, index } of `${list},`.matchAll(/[{},]/g)) {
    if (mark !== ",") depth = Math.max(0, depth + (mark === "{" ? 1 : -1));
    else if (depth === 0 || index === list.length) {
      patterns.push(list.slice(start, index).trim());
      start = index + 1;
    }
  }
  return patterns.filter(Boolean);
}

export function pathMatcher(pattern: string, nocase = false): (path: string) => boolean {
  // Parentheses are folder names in some frameworks.
  const literal = pattern.replace(/\\.|[()|+]/g, (mark) => (mark.length > 1 ? mark : `\\${mark}`));
  return globMatcher(literal, { noextglob: true, nocase }) ?? (() => false);
}

/** For a pattern that scopes a rule. One without a "/" is tried on the file's name. */
export function scopeMatcher(pattern: string): (path: string) => boolean {
  return pathMatcher(pattern.includes("/") ? pattern : pattern.replace(/^!?/, "$&**/"));
}

export function matchesAny(patterns: readonly string[], path: string): boolean {
  return patterns.some((pattern) => scopeMatcher(pattern)(path));
}

/** The paths that a pattern names. Only the folder that it starts in is searched. */
export function expand(snapshot: Snapshot, pattern: string, base: string = ROOT, { nocase = false } = {}): string[] {
  const segments = pattern.split("/");
  const firstGlob = segments.findIndex(isGlob);
  if (firstGlob < 0) return [childOf(base, pattern)];
  const folder = segments.slice(0, firstGlob).reduce(childOf, base);
  const rest = segments.slice(firstGlob).join("/");
  const below = rest.includes("/") || rest.includes("**") ? namesBelow(snapshot, folder) : snapshot.namesIn(folder);
  return below.filter(pathMatcher(rest, nocase)).map((name) => childOf(folder, name));
}

function namesBelow(snapshot: Snapshot, folder: string): string[] {
  const offset = folder === ROOT ? 0 : folder.length + 1;
  return snapshot.memo(`below:${folder}`, () => snapshot.walk(folder).map((path) => path.slice(offset)));
}
