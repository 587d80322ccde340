// Lists of what the index and commits hold.
import { LintInstructionsError } from "../errors.ts";
import type { Repository } from "./repository.ts";
import { recordsOf } from "./run-git.ts";

export const FILE_MODE = "100644";
export const EXECUTABLE_MODE = "100755";
export const SYMLINK_MODE = "120000";
export const SUBMODULE_MODE = "160000";

export interface GitEntry {
  readonly mode: string;
  readonly id: string;
  /** Not checked out, as in a sparse checkout. */
  readonly skipsWorktree: boolean;
  readonly isAssumedUnchanged: boolean;
  readonly isUnmerged: boolean;
}

/** Few entries are ever looked at, so each stays the record that git printed until it is. */
export class Entries {
  readonly #records = new Map<string, string>();
  readonly #parse: (head: string) => GitEntry;
  /** Files that are neither tracked nor ignored, if they were asked for. A nested repository ends in "/". */
  readonly untracked: string[] = [];

  constructor(records: readonly string[], parse: (head: string) => GitEntry) {
    this.#parse = parse;
    for (const record of records) {
      if (record.startsWith("? ")) this.untracked.push(record.slice(2));
      else this.#records.set(record.slice(record.indexOf("\t") + 1), record);
    }
  }

  static empty(): Entries {
    return new Entries([], parseTreeRecord);
  }

  get paths(): string[] {
    return [...this.#records.keys()];
  }

  has(path: string): boolean {
    return this.#records.has(path);
  }

  get(path: string): GitEntry | undefined {
    const record = this.#records.get(path);
    return record === undefined ? undefined : this.#parse(record.slice(0, record.indexOf("\t")));
  }
}

function parseIndexRecord(head: string): GitEntry {
  const [tag = "", mode = "", id = "", stage] = head.split(" ");
  return {
    mode,
    id,
    skipsWorktree: tag.toUpperCase() === "S",
    isAssumedUnchanged: tag !== tag.toUpperCase(),
    isUnmerged: stage !== "0",
  };
}

function parseTreeRecord(head: string): GitEntry {
  const [mode = "", , id = ""] = head.split(" ");
  return { mode, id, skipsWorktree: false, isAssumedUnchanged: false, isUnmerged: false };
}

const LIST_INDEX = ["ls-files", "-z", "-v", "--stage"];

export async function readIndex(repository: Repository, indexFile?: string): Promise<Entries> {
  return new Entries(recordsOf(await repository.git(LIST_INDEX, { indexFile })), parseIndexRecord);
}

/** The index and the untracked files, in one walk. `evenIfIgnored` are gitignore patterns. */
export async function readIndexAndOthers(repository: Repository, evenIfIgnored: readonly string[]): Promise<Entries> {
  const others = ["--others", "--exclude-standard", ...evenIfIgnored.map((pattern) => `--exclude=!${pattern}`)];
  return new Entries(recordsOf(await repository.git([...LIST_INDEX, ...others])), parseIndexRecord);
}

/** Empty if there is no such commit, as before the first. */
export async function readCommit(repository: Repository, commit: string): Promise<Entries> {
  const output = await repository.git(["ls-tree", "-r", "-z", "--full-tree", commit], { ok: [0, 128] });
  return new Entries(recordsOf(output), parseTreeRecord);
}

export interface PathChange {
  readonly status: string;
  /** Whether it is or was a symlink or a submodule. */
  readonly isSpecial: boolean;
}

/** How the index, or else the working tree, differs from a commit. A rename shows as both its paths. */
export async function readChanges(
  repository: Repository,
  from: { staged: boolean; commit?: string },
): Promise<Map<string, PathChange>> {
  const against = [...(from.staged ? ["--cached"] : []), ...(from.commit ? [from.commit, "--"] : [])];
  const records = recordsOf(
    await repository.git([
      "diff",
      "--raw",
      "-z",
      "--no-renames",
      "--no-color",
      "--ignore-submodules=dirty",
      ...against,
    ]),
  );
  const changes = new Map<string, PathChange>();
  for (let at = 0; at < records.length; at += 2) {
    const [before, after, , , status = ""] = (records[at] as string).slice(1).split(" ");
    const path = records[at + 1] as string;
    if (status === "U" && from.staged) {
      throw new LintInstructionsError(
        `${path} has a merge conflict, so there is no commit to lint yet. Resolve it and git add it.`,
      );
    }
    changes.set(path, {
      status,
      isSpecial: [before, after].some((mode) => mode === SYMLINK_MODE || mode === SUBMODULE_MODE),
    });
  }
  return changes;
}
