// The hook's early exit: which changes can matter. It errs on the side of linting, and loads no parser and no model.

import type { PathChange } from "../git/raw-diff.ts";
import type { Uncommitted } from "../git/uncommitted.ts";
import { isAnyNamed } from "../snapshot/names.ts";
import { foldName, isWithin, nameOf } from "../snapshot/paths.ts";

/** What the rules and the config ask to be woken for, whatever the repository holds. */
export interface Alarms {
  /** Sources of regular expressions for paths. */
  readonly paths: readonly string[];
  /** A file that is deleted, or whose mode changes, if an agent's file names it. */
  readonly mentioned: boolean;
  /** Any path that comes or goes, as it may make or unmake a start directory. */
  readonly anyPath: boolean;
}

/** What the agents' files depend on, in one version of a repository. It holds for as long as no change touches it. */
export interface Watch {
  /** The names that agents look for. */
  readonly names: readonly string[];
  /** Files and folders to which an import, a symlink or a manifest leads. */
  readonly paths: readonly string[];
  /** The text that may name a file, in lower case. */
  readonly mentions: string;
  /** Some file names others by a glob, or could not be read. So any path may matter. */
  readonly isTotal: boolean;
}

export type Changes = ReadonlyMap<string, PathChange>;

/** What is uncommitted after an agent's tool call. */
export interface Edits extends Uncommitted {
  /** Those of the changes that the call may have made. */
  readonly own: Changes;
}

/** With more, linting is quicker than deciding whether to. */
const MAX_CHANGES = 2000;

export function touches({ names, paths, mentions, isTotal }: Watch, changes: Changes): boolean {
  if (!changes.size) return false;
  return (
    isTotal ||
    changes.size > MAX_CHANGES ||
    isAnyNamed(changes.keys(), names) ||
    [...changes].some(
      ([path, { isSpecial }]) =>
        isSpecial || mentions.includes(mentionedAs(path)) || paths.some((watched) => isWithin(path, watched)),
    )
  );
}

export function rings({ paths, anyPath }: Alarms, changes: Changes): boolean {
  const patterns = paths.map((source) => new RegExp(source));
  return [...changes].some(
    ([path, { status }]) => (anyPath && status !== "M") || patterns.some((pattern) => pattern.test(path)),
  );
}

/** The paths that a mention of them would no longer find as they were. */
export function withdrawnPaths({ mentioned }: Alarms, changes: Changes): string[] {
  return mentioned
    ? [...changes].flatMap(([path, { status, changesMode }]) => (status === "D" || changesMode ? [path] : []))
    : [];
}

/** The part of a name that a mention holds however it is misspelt: in any case, escaped, or without ".md". */
export function mentionedAs(path: string): string {
  const name = foldName(nameOf(path));
  return name.slice(name.lastIndexOf(" ") + 1).replace(/\.md$/, "");
}
