// Finds the repository that a call is about, and its config.

import { existsSync, lstatSync, realpathSync, statSync } from "node:fs";
import { basename, dirname, isAbsolute, join, relative, resolve, sep } from "node:path";
import type { Config, FoundConfig } from "../config/config.ts";
import { loadLanguage } from "../config/resolve.ts";
import { findGitRoot, shellDirectory } from "../git/git-directory.ts";
import { Repository } from "../git/repository.ts";
import type { WorkingDirectory } from "../messages/command.ts";
import { TranslatableError } from "../messages/errors.ts";
import { LANGUAGE_IDS, type Language } from "../messages/language.ts";
import { chainTo, leavesRepository, ROOT } from "../snapshot/paths.ts";
import { chooseConfig } from "./choose-config.ts";
import type { CommonOptions, LintOptions } from "./options.ts";

export interface Workspace {
  readonly repository: Repository;
  readonly workingDirectory: WorkingDirectory;
  /** The directory that the call is made in, or is aimed at, relative to the root. */
  readonly start: string;
  /** A path as the user gave it, relative to the root. */
  pathOf(given: string): string;
  exists(given: string): boolean;
  readonly isUntrusted: boolean;
  /** `change` matters only if the repository is not trusted. */
  findConfig(change?: Pick<LintOptions, "staged" | "since">): Promise<FoundConfig | undefined>;
  languageWith(config: FoundConfig | undefined): Promise<Language>;
}

/** The repository around `cwd`, unless `target` lies in another. */
export async function openWorkspace(options: CommonOptions, target?: string): Promise<Workspace> {
  const { cwd: given = ".", lang, defaultLang } = options;
  if (lang !== undefined && !LANGUAGE_IDS.includes(lang))
    throw new TranslatableError((say) => say.notOneOf({ option: "lang", choices: LANGUAGE_IDS, value: lang }));
  if (!isDirectory(given)) throw new TranslatableError((say) => say.noDirectory({ path: given }));
  const cwd = realpathSync.native(given);
  const start = target === undefined ? cwd : startFor(cwd, withRealParents(resolve(cwd, target)));
  const repository = await Repository.open(start);
  const { directory } = repository;
  const pathOf = (path: string): string => {
    const inside = within(directory, withRealParents(resolve(cwd, path)));
    if (inside === undefined) throw new TranslatableError((say) => say.outsideRepository({ path, root: directory }));
    return inside;
  };
  // A config that is named through a symlink to the repository still counts as the repository's own.
  const named = typeof options.config === "string" ? resolve(cwd, options.config) : undefined;
  const config = named && !within(directory, named) ? withRealParents(named) : options.config;
  // The root's config comes first, since it is the whole repository that is linted.
  const folders = chainTo(within(directory, start) ?? ROOT);
  return {
    repository,
    start: within(directory, start) ?? ROOT,
    workingDirectory: workingDirectoryOf(repository, given === "." ? shellDirectory(cwd) : cwd),
    pathOf,
    isUntrusted: options.untrusted ?? false,
    findConfig: ({ staged, since } = {}) =>
      chooseConfig({ ...options, config, staged, since, repository, cwd, folders }),
    languageWith: (found) => loadLanguage(lang ?? (found?.value as Config | null | undefined)?.lang ?? defaultLang),
    exists: (path) =>
      isDirectory(dirname(resolve(cwd, path))) &&
      lstatSync(resolve(cwd, path), { throwIfNoEntry: false }) !== undefined,
  };
}

export function assertOneRevision({ isGit, directory }: Repository, { staged, since, history }: LintOptions): void {
  if (staged && since !== undefined)
    throw new TranslatableError((say) => say.cannotCombine({ option: "--staged", other: "--since" }));
  const option = (staged && "--staged") || (since !== undefined && "--since") || (history && "--history");
  if (option && !isGit) throw new TranslatableError((say) => say.needsGit({ option, path: directory }));
}

function workingDirectoryOf(repository: Repository, directory: string): WorkingDirectory {
  return {
    directory: directory.replaceAll(sep, "/"),
    root: repository.root,
    isInside: findGitRoot(directory) === findGitRoot(repository.directory),
  };
}

/** The repository of `cwd` is used, unless `target` lies in another. */
function startFor(cwd: string, target: string): string {
  let folder = target;
  while (!isDirectory(folder)) folder = dirname(folder);
  const home = findGitRoot(cwd);
  const isOwn = findGitRoot(folder) === home && within(home ?? cwd, target) !== undefined;
  return isOwn ? cwd : folder;
}

/**
 * Resolves the symlinks in a path's parent folders. A symlink at its end is kept, unless it leads to a repository's root.
 */
function withRealParents(path: string): string {
  if (isDirectory(path) && (!lstatSync(path).isSymbolicLink() || existsSync(join(path, ".git")))) {
    return realpathSync.native(path);
  }
  const parent = dirname(path);
  return join(isDirectory(parent) ? realpathSync.native(parent) : withRealParents(parent), basename(path));
}

function within(directory: string, path: string): string | undefined {
  const inside = relative(directory, path).replaceAll(sep, "/");
  return leavesRepository(inside) || isAbsolute(inside) ? undefined : inside || ROOT;
}

/** `existsSync` comes first because `statSync` throws on a loop of symlinks. */
function isDirectory(path: string): boolean {
  return existsSync(path) && statSync(path).isDirectory();
}
