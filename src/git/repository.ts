import type { Buffer } from "node:buffer";
import { existsSync, readFileSync, realpathSync } from "node:fs";
import { join, resolve, sep } from "node:path";
import { findGit } from "./find-program.ts";
import { findGitRoot, gitDirectoryAt } from "./git-directory.ts";
import { Lookups } from "./lookups.ts";
import { type GitOptions, runGit } from "./run-git.ts";

/** Features that some file systems lack. Git detects them when it clones, and notes them in its config. */
export type Capability = "core.fileMode" | "core.symlinks";

/** A git repository, or a plain directory. */
export class Repository {
  /** As the platform writes it, with symlinks resolved. */
  readonly directory: string;
  readonly isGit: boolean;
  readonly lookups: Lookups = new Lookups(this);
  /** Empty outside git. */
  readonly gitDirectory: string;
  readonly #usesGitDir: boolean;

  private constructor(directory: string, gitDirectory: string | undefined, usesGitDir: boolean) {
    this.directory = directory;
    this.isGit = gitDirectory !== undefined;
    this.gitDirectory = gitDirectory ?? "";
    this.#usesGitDir = usesGitDir;
  }

  /** The repository that holds `start`. Outside git, `start` is the root. */
  static async open(start: string): Promise<Repository> {
    const { GIT_DIR, GIT_WORK_TREE } = process.env;
    const cwd = realpathSync.native(start);
    const gitRoot = findGitRoot(cwd);
    const found = gitRoot && gitDirectoryAt(join(gitRoot, ".git"));
    const given = GIT_DIR ? gitDirectoryAt(resolve(cwd, GIT_DIR)) : undefined;
    // In a linked worktree git gives hooks a GIT_DIR, and with it takes whichever directory we are in for the top.
    // So it is passed on only where it says something new, as after `git --git-dir`.
    const usesGitDir = Boolean(GIT_DIR && (GIT_WORK_TREE || !gitRoot || (given && given !== found)));
    // Git is never asked to search from `cwd`: it would take a folder with a HEAD, objects and refs for a repository,
    // and run the commands in its config. Anyone can commit such a folder, but not a `.git`.
    if (!usesGitDir && (!gitRoot || found)) return new Repository(gitRoot ?? cwd, found, false);
    const top = await runGit(
      usesGitDir ? cwd : (gitRoot ?? cwd),
      ["rev-parse", "--show-toplevel"],
      { top: gitRoot },
      usesGitDir,
    );
    return new Repository(realpathSync.native(firstLine(top)), (usesGitDir ? given : found) ?? "", usesGitDir);
  }

  /** The commits that the next commit merges into `HEAD`. */
  get mergeHeads(): string[] {
    const file = join(this.gitDirectory, "MERGE_HEAD");
    return existsSync(file) ? (readFileSync(file, "utf8").match(/\w+/g) ?? []) : [];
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

  /** Where git is installed. */
  get program(): string {
    return findGit(this.directory) ?? "";
  }

  /** The id of the commit that `ref` names, if there is one. */
  async commitOf(ref: string): Promise<string | undefined> {
    if (ref.startsWith("-")) return undefined;
    const verify = ["rev-parse", "--verify", "--quiet", "--end-of-options", `${ref}^{commit}`];
    return (await this.ask(verify, { ok: [0, 1, 128] })) || undefined;
  }

  async supports(capability: Capability): Promise<boolean> {
    // Windows has no executable bit, and lets only a privileged user make a symlink.
    const byDefault = process.platform !== "win32";
    if (!this.isGit || (capability === "core.fileMode" && !byDefault)) return byDefault;
    return (await this.ask(["config", "--type=bool", `--default=${byDefault}`, capability])) === "true";
  }

  /** The one line that a command prints. */
  async ask(args: readonly string[], options?: GitOptions): Promise<string> {
    return firstLine(await this.git(args, options));
  }
}

function firstLine(output: Buffer): string {
  return output.toString().replace(/\r?\n$/, "");
}
