// Reads renames from git. Where git pairs identical files arbitrarily, the pairs are corrected or marked as guesses.

import { cached, indexBy } from "../collections.ts";
import type { Rename } from "../model/project.ts";
import { chainTo, nameOf, parentOf } from "../snapshot/paths.ts";
import { argumentsOf, type DiffSides } from "./entries.ts";
import type { Repository } from "./repository.ts";
import { recordsOf } from "./run-git.ts";

/** A path that was removed or added, and its blob. */
interface End {
  readonly path: string;
  readonly id: string;
}

/** Keyed by the old path. Empty files are all identical, so they are paired only by where the rest of their folder went. */
export async function readRenames(repository: Repository, from: DiffSides): Promise<Map<string, Rename>> {
  const options = ["--raw", "-z", "--no-abbrev", "--find-renames", "--no-rename-empty", "-l5000", "--diff-filter=RDA"];
  // Against the working tree, `diff` may rewrite the index.
  const program = from.staged || from.until || !from.commit ? "diff" : "diff-index";
  const records = recordsOf(await repository.git([program, ...options, ...argumentsOf(from)]));
  const renames = new Map<string, Rename>();
  const removed: End[] = [];
  const added: End[] = [];
  for (let at = 0; at < records.length; ) {
    const [, , oldId = "", newId = "", status = ""] = (records[at++] as string).split(" ");
    const path = records[at++] as string;
    const to = status.startsWith("R") ? (records[at++] as string) : path;
    if (to !== path) renames.set(path, { to, similarity: Number(status.slice(1)) });
    if (status !== "A") removed.push({ path, id: oldId });
    if (status !== "D") added.push({ path: to, id: newId });
  }
  return withRewrittenFilesPaired(withIdenticalFilesPaired(renames, removed, added), removed, added);
}

/**
 * Git pairs identical files, such as each package's `index.ts`, in path order. This pairs them by where their folders went.
 */
function withIdenticalFilesPaired(
  paired: ReadonlyMap<string, Rename>,
  removed: End[],
  added: End[],
): Map<string, Rename> {
  const counter = (keyOf: (end: End) => string): ((end: End) => number[]) => {
    const sides = [indexBy(removed, keyOf), indexBy(added, keyOf)];
    return (end) => sides.map((side) => side.get(keyOf(end))?.length ?? 0);
  };
  const equals = counter(({ id }) => id);
  const namesakes = counter(({ id, path }) => `${id} ${nameOf(path)}`);
  const twins = removed.filter((end) => Math.max(...equals(end)) > 1 && namesakes(end).some((count) => count !== 1));
  const renames = new Map(paired);
  for (const { path } of twins) renames.delete(path);

  const folders = folderMovesIn(renames);
  const blobs = new Map(added.map(({ path, id }) => [path, id]));
  for (const { path, id } of twins) {
    const [to, ...rivals] = placesAmong(folders, path).filter((place) => blobs.get(place) === id);
    if (to && !rivals.length) renames.set(path, { to, similarity: 100 });
  }
  const taken = new Set([...renames.values()].map(({ to }) => to));
  for (const [path, rename] of paired)
    if (!renames.has(path) && !taken.has(rename.to)) renames.set(path, { ...rename, isGuess: true });
  return renames;
}

/** Git sees no rename in a file that is rewritten while its folder moves. This finds it at the folder's new path. */
function withRewrittenFilesPaired(renames: Map<string, Rename>, removed: End[], added: End[]): Map<string, Rename> {
  const folders = folderMovesIn(renames);
  const free = new Set(added.map(({ path }) => path));
  for (const { to } of renames.values()) free.delete(to);
  for (const { path } of removed.filter((end) => !renames.has(end.path))) {
    const [to, ...rivals] = placesAmong(folders, path).filter((place) => free.has(place));
    if (to && !rivals.length) renames.set(path, { to, similarity: 0, isGuess: true });
  }
  return renames;
}

/** Where a file would be, had it gone with the nearest folder above it that has moved. */
function placesAmong(folders: ReadonlyMap<string, Set<string>>, path: string): string[] {
  const moved = chainTo(parentOf(path)).findLast((folder) => folders.has(folder)) ?? "";
  return [...(folders.get(moved) ?? [])].map((folder) => folder + path.slice(moved.length));
}

/** Maps each folder to the folders that its files have moved to without being renamed. */
function folderMovesIn(renames: ReadonlyMap<string, Rename>): Map<string, Set<string>> {
  const moves = new Map<string, Set<string>>();
  for (let [from, { to }] of renames) {
    while (nameOf(from) === nameOf(to) && from.includes("/") && to.includes("/")) {
      from = parentOf(from);
      to = parentOf(to);
      cached(moves, from, () => new Set<string>()).add(to);
    }
  }
  return moves;
}
