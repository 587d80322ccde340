import { globMatcher, isGlob } from "../formats/glob.ts";
import { childOf, ROOT } from "../snapshot/paths.ts";
import type { Snapshot } from "../snapshot/snapshot.ts";

/** Splits at the commas that are not inside braces. */
export function splitPatterns(list: string): string[] {
  const patterns = [];
  let [start, depth] = [0, 0];
  for (const { 0: mark, index } of `${list},`.matchAll(/[{},]/g)) {
    if (mark !== ",") depth = Math.max(0, depth + (mark === "{" ? 1 : -1));
    else if (depth === 0 || index === list.length) {
      patterns.push(list.slice(start, index).trim());
      start = index + 1;
    }
  }
  return patterns.filter(Boolean);
}

/** Those of `paths` that match. */
function matching(pattern: string, paths: readonly string[], nocase = false): string[] {
  // Parentheses are folder names in some frameworks.
  const literal = pattern.replace(/\\.|[()|+]/g, (mark) => (mark.length > 1 ? mark : `\\${mark}`));
  const isMatch = globMatcher(literal, { noextglob: true, nocase });
  return isMatch ? paths.filter(isMatch) : [];
}

/** Whether a path matches any pattern. One without a "/" is tried on the file's name. */
export function matchesAny(patterns: readonly string[], path: string): boolean {
  return patterns.some(
    (pattern) => matching(pattern.includes("/") ? pattern : pattern.replace(/^!?/, "$&**/"), [path]).length > 0,
  );
}

/** The paths that a pattern names. Only the folder that it starts in is searched. */
export function expand(snapshot: Snapshot, pattern: string, base: string = ROOT, { nocase = false } = {}): string[] {
  const segments = pattern.split("/");
  const firstGlob = segments.findIndex(isGlob);
  if (firstGlob < 0) return [childOf(base, pattern)];
  const folder = segments.slice(0, firstGlob).reduce(childOf, base);
  const rest = segments.slice(firstGlob).join("/");
  const below = rest.includes("/") || rest.includes("**") ? namesBelow(snapshot, folder) : snapshot.namesIn(folder);
  return matching(rest, below, nocase).map((name) => childOf(folder, name));
}

function namesBelow(snapshot: Snapshot, folder: string): string[] {
  const offset = folder === ROOT ? 0 : folder.length + 1;
  return snapshot.memo(`below:${folder}`, () => snapshot.walk(folder).map((path) => path.slice(offset)));
}
