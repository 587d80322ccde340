// Finding files as the agents do. Paths here are the ones that an agent opens: symlinks are not yet followed.
import { indexBy } from "../collections.ts";
import type { Launch } from "../model/project.ts";
import type { Content } from "../snapshot/content.ts";
import { namePattern } from "../snapshot/names.ts";
import { chainTo, childOf, foldName, isWithin, parentOf, ROOT } from "../snapshot/paths.ts";
import type { Snapshot } from "../snapshot/snapshot.ts";

/** "git-root" is each directory from there down to the start. "above" is the same, but also outside git. */
export type SearchRange = "start" | "root" | "git-root" | "above";

/** The directories in which an agent looks when it starts, from the top down. */
export function directoriesFrom(snapshot: Snapshot, from: SearchRange, start: string): string[] {
  if (from === "start") return [start];
  if (from === "root") return [ROOT];
  return from === "git-root" ? startChain(snapshot, start) : chainTo(start);
}

/** From the git root down to `start`. Outside git there is no root, and only `start` counts. */
export function startChain(snapshot: Snapshot, start: string): string[] {
  const chain = chainTo(start);
  const nestedRoot = chain.findLastIndex((directory) => snapshot.entry(childOf(directory, ".git")));
  if (nestedRoot >= 0) return chain.slice(nestedRoot);
  return snapshot.place.isGit ? chain : [start];
}

/** A path that we cannot follow counts too, so that nothing is claimed of the files that it may hide. */
export function isFile(snapshot: Snapshot, path: string): boolean {
  const { kind } = snapshot.resolve(path);
  return kind === "file" || kind === "outside" || kind === "unknown";
}

/** Whether a path surely leads to a file or a directory. */
export function exists(snapshot: Snapshot, path: string): boolean {
  return ["file", "directory"].includes(snapshot.resolve(path).kind);
}

export function isBlank(content: Content): boolean {
  return !content.isTooLarge && !/\S/.test(content.text);
}

/** Those of `names` that are files in a directory, in the order of `names`. */
export function filesIn(snapshot: Snapshot, directory: string, names: readonly string[]): string[] {
  return names.map((name) => childOf(directory, name)).filter((path) => isFile(snapshot, path));
}

/** A name from a setting is no glob to any agent, and stars would make the pattern backtrack. */
function literal(names: readonly string[]): string[] {
  return names.filter((name) => !name.includes("*"));
}

/** The paths that are, or lie below, one of `names`, at any depth and in any letter case. */
export function pathsNamed(snapshot: Snapshot, names: readonly string[]): string[] {
  return snapshot.matchingNames(literal(names), "i");
}

/** The directories that hold one of `names`, each after its parents. */
export function directoriesHolding(snapshot: Snapshot, names: readonly string[]): string[] {
  const paths = pathsNamed(snapshot, names);
  if (!paths.length) return [];
  const pattern = namePattern(literal(names), "i");
  const directories = paths.map((path) => path.slice(0, path.search(pattern)) || ROOT);
  const others = new Set(directories.filter((directory) => directory !== ROOT));
  return [...(directories.includes(ROOT) ? [ROOT] : []), ...[...others].sort()];
}

/**
 * The directories in which an agent may look for `names` after it has started: those on the way to the file that it
 * opens, nearest first, or else all that hold one. Only those below the start count.
 */
export function laterDirectories(snapshot: Snapshot, { start, read }: Launch, names: readonly string[]): string[] {
  const directories = read === undefined ? directoriesHolding(snapshot, names) : chainTo(parentOf(read)).reverse();
  return directories.filter((directory) => directory !== start && isWithin(directory, start));
}

/** With more folders than this that differ only in letter case, no one file is meant. */
const MAX_SPELLINGS = 6;

/** The one file whose path differs from this one only as macOS and Windows do not notice. */
export function findInAnyCase(snapshot: Snapshot, path: string): string | undefined {
  let found = [ROOT];
  for (const wanted of path.split("/").map(foldName)) {
    found = found.flatMap((directory) => {
      const names = snapshot.memo(`folded:${directory}`, () => indexBy(snapshot.namesIn(directory), foldName));
      return (names.get(wanted) ?? []).map((name) => childOf(directory, name));
    });
    if (found.length > MAX_SPELLINGS) return undefined;
  }
  const files = found.filter((candidate) => snapshot.resolve(candidate).kind === "file");
  return files.length === 1 ? files[0] : undefined;
}
