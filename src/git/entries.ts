// Lists of what the index and commits hold.

import { LintInstructionsError } from "../errors.ts";
import { hasLostBytes } from "./disk.ts";
import { changesIn, type PathChange, RAW_DIFF } from "./raw-diff.ts";
import type { Repository } from "./repository.ts";
import { recordsOf } from "./run-git.ts";

export const FILE_MODE = "100644";
export const EXECUTABLE_MODE = "100755";

export interface GitEntry {
  readonly mode: string;
  readonly id: string;
  /** Not checked out, as in a sparse checkout. */
  readonly skipsWorktree: boolean;
  readonly isAssumedUnchanged: boolean;
  readonly isUnmerged: boolean;
}

/** Parses an entry only when it is asked for, since few are. Until then it is an offset into git's output. */
export class Entries {
  readonly #records: Map<string, number | GitEntry>;
  readonly #printed: string;
  readonly #parse: (head: string) => GitEntry;
  readonly paths: readonly string[];
  /** Files that are neither tracked nor ignored, if they were asked for. A nested repository ends in "/". */
  readonly untracked: string[] = [];

  /** Each record of `printed` ends in NUL. */
  constructor(printed: string, parse: (head: string) => GitEntry) {
    const records = new Map<string, number>();
    for (let at = 0, end = printed.indexOf("\0"); end >= 0; at = end + 1, end = printed.indexOf("\0", at)) {
      records.set(printed.slice(printed.indexOf("\t", at) + 1, end), at);
    }
    this.#printed = printed;
    this.#parse = parse;
    this.#records = records;
    this.paths = [...records.keys()];
  }

  static empty(): Entries {
    return new Entries("", parseTreeRecord);
  }

  /** What the changed paths held. */
  static before(changes: ReadonlyMap<string, PathChange>): Entries {
    const records = [...changes].flatMap(([path, { before }]) =>
      before ? [`${before.mode} blob ${before.id}\t${path}\0`] : [],
    );
    return new Entries(records.join(""), parseTreeRecord);
  }

  has(path: string): boolean {
    return this.#records.has(path);
  }

  /** Whether several names that are not UTF-8 read as this one path, so that only one of them can be seen. */
  isAmbiguous(path: string): boolean {
    if (!hasLostBytes(path)) return false;
    const trackedCount = this.#printed.split(`\t${path}\0`).length - 1;
    return trackedCount + this.untracked.filter((other) => other === path).length > 1;
  }

  get(path: string): GitEntry | undefined {
    const record = this.#records.get(path);
    if (typeof record !== "number") return record;
    const entry = this.#parse(this.#printed.slice(record, this.#printed.indexOf("\t", record)));
    this.#records.set(path, entry);
    return entry;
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

export async function readIndex(repository: Repository, indexFile?: string): Promise<Entries> {
  const printed = await repository.git(["ls-files", "-z", "-v", "--stage"], { indexFile });
  return new Entries(String(printed), parseIndexRecord);
}

/** The files that are neither tracked nor ignored. `evenIfIgnored` are gitignore patterns. */
export async function readUntracked(repository: Repository, evenIfIgnored: readonly string[]): Promise<string[]> {
  const exceptions = evenIfIgnored.map((pattern) => `--exclude=!${pattern}`);
  return recordsOf(await repository.git(["ls-files", "-z", "--others", "--exclude-standard", ...exceptions]));
}

export async function readCommit(repository: Repository, commit: string): Promise<Entries> {
  return new Entries(String(await repository.git(["ls-tree", "-r", "-z", "--full-tree", commit])), parseTreeRecord);
}

/** What the index, or else the working tree, is compared with. By default `HEAD`. */
export interface DiffSides {
  readonly staged: boolean;
  readonly commit?: string;
  /** A later commit, to compare in their place. */
  readonly until?: string;
}

export function argumentsOf({ staged, commit, until }: DiffSides): string[] {
  const commits = [commit, until].filter((id) => id !== undefined);
  return [...(staged ? ["--cached"] : []), ...commits, "--"];
}

/** How the index, or else the working tree, differs from a commit. A rename shows as both its paths. */
export async function readChanges(repository: Repository, from: DiffSides): Promise<Map<string, PathChange>> {
  const changes = changesIn(recordsOf(await repository.git(["diff", ...RAW_DIFF, ...argumentsOf(from)])));
  const [conflicted] = [...changes].find(([, { status }]) => status === "U") ?? [];
  if (conflicted && from.staged) {
    throw new LintInstructionsError(
      `${conflicted} has a merge conflict, so there is no commit to lint yet. Resolve it and git add it.`,
    );
  }
  return changes;
}
