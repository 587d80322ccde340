// What git runs at a commit, and where the packages that could set that up are.
import { existsSync, readdirSync, statSync } from "node:fs";
import { isAbsolute, join, relative, resolve, sep } from "node:path";
import { leavesRepository, ROOT } from "../snapshot/paths.ts";
import type { Repository } from "./repository.ts";
import { recordsOf } from "./run-git.ts";

export interface GitHooks {
  /** Where git looks, from the root if it is inside the repository. */
  readonly folder: string;
  /** Whether core.hooksPath names the folder, in any of git's config files. */
  readonly isConfigured: boolean;
  /** The hooks there. Pointing core.hooksPath elsewhere would turn them off. */
  readonly names: readonly string[];
}

export async function readHooks(repository: Repository): Promise<GitHooks> {
  const [settings, found] = await Promise.all([
    repository.git(["config", "--list", "--name-only", "-z"]),
    repository.ask(["rev-parse", "--git-path", "hooks"]),
  ]);
  const absolute = resolve(repository.directory, found);
  const fromRoot = relative(repository.directory, absolute).replaceAll(sep, "/") || ROOT;
  const entries = existsSync(absolute) && statSync(absolute).isDirectory() ? readdirSync(absolute) : [];
  return {
    folder: leavesRepository(fromRoot) || isAbsolute(fromRoot) ? absolute.replaceAll(sep, "/") : fromRoot,
    isConfigured: recordsOf(settings).includes("core.hookspath"),
    // No hook has a dot in its name, and git's samples all do.
    names: entries.filter((name) => !name.includes(".") && isFile(join(absolute, name))).sort(),
  };
}

/** Every package.json that is not ignored. */
export async function listManifests(repository: Repository): Promise<string[]> {
  const patterns = [":(glob)**/package.json", ":(glob,exclude)**/node_modules/**"];
  return recordsOf(await repository.git(["ls-files", "-z", "--cached", "--others", "--exclude-standard", ...patterns]));
}

function isFile(path: string): boolean {
  return statSync(path, { throwIfNoEntry: false })?.isFile() ?? false;
}
