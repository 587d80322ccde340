// Lists a directory that is not a git repository.
import { type Dirent, readdirSync } from "node:fs";
import { LintInstructionsError } from "../errors.ts";
import { childOf, ROOT } from "../snapshot/paths.ts";
import { locateExactly } from "./disk.ts";
import { Entries } from "./entries.ts";
import type { Repository } from "./repository.ts";

const MAX_FILES_OUTSIDE_GIT = 250_000;

/** In the form of git's own list, with every file untracked. Packages and nested repositories are not entered. */
export function listDirectory(repository: Repository): Entries {
  const entries = Entries.empty();
  const pending = [ROOT];
  for (const directory of pending) {
    const children = readdirOrNothing(repository, directory);
    if (directory !== ROOT && children.some(({ name }) => name === ".git")) {
      entries.untracked.push(`${directory}/`);
      continue;
    }
    for (const child of children) {
      const path = childOf(directory, child.name);
      if (!child.isDirectory()) entries.untracked.push(path);
      else if (child.name === "node_modules") entries.untracked.push(`${path}/`);
      else pending.push(path);
    }
    if (entries.untracked.length + pending.length > MAX_FILES_OUTSIDE_GIT) {
      throw new LintInstructionsError(
        `${repository.directory} is not a git repository, and has over 250,000 files. Run this in a project's folder.`,
      );
    }
  }
  return entries;
}

export function readdirOrNothing(repository: Repository, directory: string): Dirent[] {
  try {
    return readdirSync(locateExactly(repository, directory), { withFileTypes: true });
  } catch {
    return [];
  }
}
