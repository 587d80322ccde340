import { chainTo, childOf, ROOT } from "../snapshot/paths.ts";
import type { Snapshot } from "../snapshot/snapshot.ts";
import { globMatcher, isGlob } from "../text/glob.ts";

/** The directories that globs name. A later `!glob` takes back those that it matches, and all inside them. */
export function directoriesMatching(snapshot: Snapshot, globs: readonly string[]): string[] {
  let found: string[] = [];
  for (const glob of globs) {
    const isNegated = glob.startsWith("!");
    const segments = glob
      .slice(isNegated ? 1 : 0)
      .split("/")
      .filter((name) => name !== "." && name !== "");
    if (isNegated) {
      const matches = matcherOf(segments, true);
      found = found.filter((directory) => !(directory === ROOT ? [ROOT] : chainTo(directory).slice(1)).some(matches));
    } else found = found.concat(search(snapshot, segments));
  }
  return [...new Set(found)];
}

function isPlain(segment: string): boolean {
  return !isGlob(segment) && !/[!+@]\(|[|}\\]/.test(segment);
}

function matcherOf(segments: readonly string[], dot: boolean): (directory: string) => boolean {
  if (segments.every(isPlain)) return (directory) => directory === (segments.join("/") || ROOT);
  // Parentheses are folder names in some frameworks.
  const glob = segments.map((name) => (isPlain(name) ? name.replace(/[()]/g, "\\$&") : name)).join("/");
  const matches = globMatcher(glob, { dot });
  return (directory) => (directory === ROOT ? glob === "**" : matches?.(directory) === true);
}

/** Looks only below the plain names that a glob starts with, and no deeper than it reaches. */
function search(snapshot: Snapshot, segments: readonly string[]): string[] {
  const firstGlob = segments.findIndex((name) => !isPlain(name));
  const top = segments.slice(0, firstGlob < 0 ? undefined : firstGlob).reduce(childOf, ROOT);
  const { kind, path } = snapshot.resolve(top);
  if (kind !== "directory" || path !== top) return [];
  if (firstGlob < 0) return [top];

  const below = (directory: string, levels: number): string[] => [
    directory,
    ...(levels > 0 ? snapshot.namesIn(directory) : [])
      .map((name) => childOf(directory, name))
      .filter((child) => (snapshot.entry(child)?.kind ?? "directory") === "directory")
      .flatMap((child) => below(child, levels - 1)),
  ];
  const levels = segments.some((name) => name.includes("**")) ? Infinity : segments.length - firstGlob;
  return below(top, levels).filter(matcherOf(segments, false));
}
