import type { Buffer } from "node:buffer";
import { existsSync, realpathSync } from "node:fs";
import { dirname, join, resolve, sep } from "node:path";
import { Lookups } from "./lookups.ts";
import { type GitOptions, runGit } from "./run-git.ts";

/** A git repository, or a plain directory. */
export class Repository {
  /** As the platform writes it, with symlinks resolved. */
  readonly directory: string;
  readonly isGit: boolean;
  readonly lookups: Lookups = new Lookups(this);
  readonly #usesGitDir: boolean;
  #gitDirectory: Promise<string> | undefined;

  private constructor(directory: string, isGit: boolean, usesGitDir: boolean) {
    this.directory = directory;
    this.isGit = isGit;
    this.#usesGitDir = usesGitDir;
  }

  /** The repository that holds `start`. Outside git, `start` is the root. */
  static async open(start: string): Promise<Repository> {
    const cwd = realpathSync(start);
    const holder = findGitHolder(cwd);
    // In a linked worktree git gives hooks a GIT_DIR, and with it takes whichever directory we are in for the top.
    const usesGitDir = Boolean(process.env.GIT_DIR && (process.env.GIT_WORK_TREE || holder === undefined));
    if (!usesGitDir && (holder === undefined || holder === cwd)) return new Repository(cwd, holder === cwd, false);
    const top = await runGit(cwd, ["rev-parse", "--show-toplevel"], {}, usesGitDir);
    return new Repository(realpathSync(firstLine(top)), true, usesGitDir);
  }

  /** The absolute path of the root, with "/". */
  get root(): string {
    return this.directory.replaceAll(sep, "/");
  }

  /** Where a path of the repository is on disk. */
  locate(path: string): string {
    return join(this.directory, path);
  }

  git(args: readonly string[], options?: GitOptions): Promise<Buffer> {
    return runGit(this.directory, args, options, this.#usesGitDir);
  }

  /** The one line that a command prints. */
  async ask(args: readonly string[], options?: GitOptions): Promise<string> {
    return firstLine(await this.git(args, options));
  }

  gitDirectory(): Promise<string> {
    this.#gitDirectory ??= this.ask(["rev-parse", "--git-dir"]).then((path) => resolve(this.directory, path));
    return this.#gitDirectory;
  }
}

/** The nearest directory with a `.git`. Looking for it spares a hook, which starts at the top, one git process. */
export function findGitHolder(directory: string): string | undefined {
  if (existsSync(join(directory, ".git"))) return directory;
  return dirname(directory) === directory ? undefined : findGitHolder(dirname(directory));
}

function firstLine(output: Buffer): string {
  return output.toString().replace(/\r?\n$/, "");
}
