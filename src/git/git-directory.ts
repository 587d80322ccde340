// Finds git's own directory without starting git.
import { existsSync, readFileSync, realpathSync, statSync } from "node:fs";
import { dirname, resolve } from "node:path";

/** The real directory that a `.git` stands for: in a linked worktree or a submodule, it is a file that names one. */
export function gitDirectoryAt(path: string): string | undefined {
  if (!existsSync(path)) return undefined;
  const named = statSync(path).isFile() ? /^gitdir: (.*?)[\r\n]*$/s.exec(readFileSync(path, "utf8"))?.[1] : undefined;
  const directory = named === undefined ? path : resolve(dirname(path), named);
  return existsSync(directory) ? realpathSync.native(directory) : undefined;
}
