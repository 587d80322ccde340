// Finds git's own directory without starting git.

import { existsSync, readFileSync, realpathSync, statSync } from "node:fs";
import { dirname, join, resolve } from "node:path";

/** The real directory that a `.git` stands for: in a linked worktree or a submodule, it is a file that names one. */
export function gitDirectoryAt(path: string): string | undefined {
  if (!existsSync(path)) return undefined;
  const named = statSync(path).isFile() ? /^gitdir: (.*?)[\r\n]*$/s.exec(readFileSync(path, "utf8"))?.[1] : undefined;
  const directory = named === undefined ? path : resolve(dirname(path), named);
  return existsSync(directory) ? realpathSync.native(directory) : undefined;
}

/** The nearest directory with a `.git`. Looking for it spares a hook, which starts at the top, one git process. */
export function findGitRoot(directory: string): string | undefined {
  if (existsSync(join(directory, ".git"))) return directory;
  return dirname(directory) === directory ? undefined : findGitRoot(dirname(directory));
}

/** Whether two working trees are one, or linked worktrees of one repository. */
export function isSameRepository(root: string, other: string): boolean {
  const sharedBy = (top: string): string | undefined =>
    gitDirectoryAt(join(top, ".git"))?.replace(/[\\/]worktrees[\\/][^\\/]+$/, "");
  return root === other || sharedBy(root) === sharedBy(other);
}

/** Where the user's shell is. Git starts a hook or an alias at the root, and says in GIT_PREFIX where it was started. */
export function shellDirectory(cwd: string): string {
  const { GIT_PREFIX } = process.env;
  return GIT_PREFIX === undefined ? cwd : resolve(findGitRoot(cwd) ?? cwd, GIT_PREFIX);
}
