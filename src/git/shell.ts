// Where the user's shell stands, which is where a command that we suggest will be pasted.
import { resolve, sep } from "node:path";
import type { Vantage } from "../messages/command.ts";
import { findGitHolder } from "./git-directory.ts";
import type { Repository } from "./repository.ts";

/** Git starts a hook or an alias at the top, and says in GIT_PREFIX where it was started itself. */
export function shellDirectory(cwd: string): string {
  const { GIT_PREFIX } = process.env;
  return GIT_PREFIX === undefined ? cwd : resolve(findGitHolder(cwd) ?? cwd, GIT_PREFIX);
}

export function vantageOf(repository: Repository, directory: string): Vantage {
  return {
    directory: directory.replaceAll(sep, "/"),
    root: repository.root,
    isInside: findGitHolder(directory) === findGitHolder(repository.directory),
  };
}
