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
  /** The pre-commit hooks that git's config defines, by their key. Git runs them as well as the folder's. */
  readonly commands: ReadonlyMap<string, string>;
}

export async function readHooks(repository: Repository): Promise<GitHooks> {
  const [settings, found] = await Promise.all([
    repository.git(["config", "--list", "-z"]).then(settingsIn),
    repository.ask(["rev-parse", "--git-path", "hooks"]),
  ]);
  const absolute = resolve(repository.directory, found);
  const fromRoot = relative(repository.directory, absolute).replaceAll(sep, "/") || ROOT;
  const entries = existsSync(absolute) && statSync(absolute).isDirectory() ? readdirSync(absolute) : [];
  return {
    folder: leavesRepository(fromRoot) || isAbsolute(fromRoot) ? absolute.replaceAll(sep, "/") : fromRoot,
    isConfigured: settings.some(([key]) => key === "core.hookspath"),
    commands: preCommitCommands(settings),
    // No hook has a dot in its name, and git's samples all do.
    names: entries.filter((name) => !name.includes(".") && isFile(join(absolute, name))).sort(),
  };
}

type Setting = readonly [key: string, value: string];

function settingsIn(output: Buffer): Setting[] {
  return recordsOf(output).map((record) => {
    const [key = "", ...lines] = record.split("\n");
    return [key, lines.join("\n")];
  });
}

function preCommitCommands(settings: readonly Setting[]): Map<string, string> {
  const latest = new Map(settings);
  const commands = new Map<string, string>();
  for (const [key, event] of settings) {
    const hook = /^(hook\..+)\.event$/.exec(key)?.[1];
    const command = latest.get(`${hook}.command`);
    const isOff = /^(?:false|no|off|0)$/i.test(latest.get(`${hook}.enabled`) ?? "");
    if (event === "pre-commit" && command && !isOff) commands.set(`${hook}.command`, command);
    // An empty event clears those before it.
    if (event === "") commands.delete(`${hook}.command`);
  }
  return commands;
}

/** Every package.json that is not ignored. */
export async function listManifests(repository: Repository): Promise<string[]> {
  const patterns = [":(glob)**/package.json", ":(glob,exclude)**/node_modules/**"];
  return recordsOf(await repository.git(["ls-files", "-z", "--cached", "--others", "--exclude-standard", ...patterns]));
}

function isFile(path: string): boolean {
  return statSync(path, { throwIfNoEntry: false })?.isFile() ?? false;
}
