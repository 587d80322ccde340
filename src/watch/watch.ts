// Which changes can alter the result of a lint. The hook asks this before it loads any parser, model or rule.

import type { PathChange } from "../git/raw-diff.ts";
import type { Uncommitted } from "../git/run-git-now.ts";
import { isAnyNamed } from "../snapshot/names.ts";
import { chainTo, nameOf, parentOf } from "../snapshot/paths.ts";

/**
 * All that a lint of one version of a repository has looked at. A lint is a pure function of that, so it gives the
 * same result for any version that differs only elsewhere.
 */
export interface Watch {
  /** File names, at any depth. Any change to such a file counts, so the other lists leave them out. */
  readonly agentFiles: readonly string[];
  /** The files whose text was read. Any change to one counts. */
  readonly read: readonly string[];
  /** The paths that were looked up, found or not, and the folders that were walked. What comes or goes below one counts. */
  readonly lookedUp: readonly string[];
  /** Each folder that was listed, with the folders in it. */
  readonly listed: readonly (readonly [folder: string, subfolders: readonly string[]])[];
  /** The names that were searched for, at any depth. */
  readonly searchedNames: readonly string[];
  readonly searchedPatterns: readonly (readonly [source: string, flags: string])[];
}

/** The changes that rules ask to see, whether or not a lint has looked at those paths. */
export interface TriggerSet {
  /** Sources of regular expressions for paths. */
  readonly paths: readonly string[];
  /** A file that is deleted, or whose mode changes, if an agent's file names it. */
  readonly mentioned: boolean;
}

export type Changes = ReadonlyMap<string, PathChange>;

/** What is uncommitted after an agent's tool call. */
export interface Edits extends Uncommitted {
  /** Those of the changes that the call may have made. */
  readonly own: Changes;
}

export function touches(watch: Watch, changes: Changes): boolean {
  if (isAnyNamed(changes.keys(), watch.agentFiles) || watch.read.some((path) => changes.has(path))) return true;

  // The other questions get a new answer only when a file is added or deleted, or its mode changes.
  const paths = [...changes].flatMap(([path, { status, changesMode }]) => (status !== "M" || changesMode ? path : []));
  if (!paths.length) return false;
  const withFolders = new Set(paths.flatMap(chainTo));
  const listed = new Map(watch.listed);
  const changed = new Set(paths);
  const altersListing = (path: string): boolean => {
    const subfolders = listed.get(parentOf(path));
    return subfolders !== undefined && (changed.has(path) || !subfolders.includes(nameOf(path)));
  };
  return (
    watch.lookedUp.some((path) => withFolders.has(path)) ||
    paths.some((path) => chainTo(path).slice(1).some(altersListing)) ||
    isAnyNamed(withFolders, [...watch.agentFiles, ...watch.searchedNames]) ||
    watch.searchedPatterns.some(([source, flags]) => matchesAny(new RegExp(source, flags), paths))
  );
}

export function isTriggered({ paths }: TriggerSet, changes: Changes): boolean {
  return paths.some((source) => matchesAny(new RegExp(source), [...changes.keys()]));
}

/** The paths that matter if an agent's file names them. */
export function pathsToLookFor({ mentioned }: TriggerSet, changes: Changes): string[] {
  if (!mentioned) return [];
  return [...changes].flatMap(([path, { status, changesMode }]) => (status === "D" || changesMode ? path : []));
}

function matchesAny(pattern: RegExp, paths: readonly string[]): boolean {
  return paths.some((path) => path.search(pattern) >= 0);
}
