// The index or a commit, as the source of a snapshot.
import { Content } from "../snapshot/content.ts";
import { leavesRepository } from "../snapshot/paths.ts";
import type { Absence, Entry, Source, WriteAction } from "../snapshot/source.ts";
import { isSameText, type Surroundings, writeBarrier } from "./barriers.ts";
import {
  type Entries,
  EXECUTABLE_MODE,
  type GitEntry,
  type PathChange,
  SUBMODULE_MODE,
  SYMLINK_MODE,
} from "./entries.ts";
import type { Repository } from "./repository.ts";

const NOT_YET = Content.of("");

/** Of SHA-1 and of SHA-256. */
const EMPTY_BLOB =
  /^(?:e69de29bb2d1d6434b8b29ae775ad8c2e48c5391|473a0f4c3be8a93681a267e3b1e9a7dcda1185436fe141f7749120a303721813)$/;

/** How a pointer of Git LFS starts, and what OpenSSL encrypts, as for transcrypt. */
const STAND_IN = /^(?:version https:\/\/git-lfs|U2FsdGVkX1)/;

function mayBeStandIn(content: Content | undefined): boolean {
  return content !== undefined && (!content.isText || STAND_IN.test(content.text));
}

export function kindOf({ mode }: GitEntry): Entry["kind"] {
  return mode === SYMLINK_MODE ? "symlink" : mode === SUBMODULE_MODE ? "opaque" : "file";
}

export function entryOf(entry: GitEntry): Entry {
  return { kind: kindOf(entry), tracked: true, executable: entry.mode === EXECUTABLE_MODE };
}

/** `mayBeAbsent` from a partial clone, which must not then fetch it. */
export function blobOf({ lookups }: Repository, { id }: GitEntry, mayBeAbsent: boolean): Content | undefined {
  return EMPTY_BLOB.test(id) ? NOT_YET : (mayBeAbsent ? lookups.sparseBlobs : lookups.blobs).get(id, NOT_YET);
}

export class CommitSource implements Source {
  readonly isGit = true;
  readonly paths: readonly string[];
  protected readonly surroundings: Surroundings;
  protected readonly repository: Repository;
  protected readonly entries: Entries;

  constructor(surroundings: Surroundings, entries: Entries) {
    this.surroundings = surroundings;
    this.repository = surroundings.repository;
    this.entries = entries;
    this.paths = entries.paths;
  }

  get root(): string {
    return this.repository.root;
  }

  get version(): number {
    return this.repository.lookups.version;
  }

  entry(path: string): Entry | undefined {
    const entry = this.entries.get(path);
    return entry && entryOf(entry);
  }

  content(path: string): Content | undefined {
    const content = this.blobAt(path);
    if (!mayBeStandIn(content) || this.repository.lookups.conversions.get(path, "") !== "filter") return content;
    // An encrypted blob or a pointer to a large file says nothing of what an agent would read. The working copy does.
    const working = this.surroundings.disk.content(path);
    return mayBeStandIn(working) ? undefined : working;
  }

  excludes(): string {
    return this.repository.lookups.excludes.get("", "") ?? "";
  }

  filesAbove(): string[] {
    return [];
  }

  barrier(_path: string, _action: WriteAction, _text?: string): string | undefined {
    return "is in an earlier commit";
  }

  protected blobAt(path: string): Content | undefined {
    const entry = this.entries.get(path);
    // A commit has no sparse bits, so the index says what was never checked out.
    return entry && blobOf(this.repository, entry, this.surroundings.index.get(path)?.skipsWorktree ?? true);
  }
}

export class IndexSource extends CommitSource {
  readonly #staged: ReadonlyMap<string, PathChange>;

  constructor(surroundings: Surroundings, staged: ReadonlyMap<string, PathChange>) {
    super(surroundings, surroundings.index);
    this.#staged = staged;
  }

  override entry(path: string): Entry | undefined {
    // `git add -N` puts the empty blob in the index, but nothing in the commit.
    if (this.#staged.get(path)?.status === "D") return undefined;
    const mayBeIntent = EMPTY_BLOB.test(this.entries.get(path)?.id ?? "") && !this.#staged.has(path);
    return mayBeIntent && this.repository.lookups.additions.get(path, false) ? undefined : super.entry(path);
  }

  absence(path: string): Absence | undefined {
    if (this.#staged.get(path)?.status === "D") return "deleted";
    return !leavesRepository(path) && this.surroundings.disk.statExactly(path)?.isFile() ? "untracked" : undefined;
  }

  override barrier(path: string, action: WriteAction, text?: string): string | undefined {
    const [staged, working] = [this.blobAt(path), this.surroundings.disk.content(path)];
    const isWhollyStaged =
      staged !== undefined && working !== undefined && !staged.isTooLarge && isSameText(staged, working);
    if (action === "unstage") {
      // A teammate's pull would delete their copy of a file that was committed and then removed.
      if (this.#staged.get(path)?.status !== "A") return "is committed";
      if (this.repository.isMerging) return "may be committed on the branch that is being merged";
      return isWhollyStaged ? undefined : "has staged text that is not on disk";
    }
    if (action === "create" && this.#staged.get(path)?.status === "D") return "is deleted by this commit";
    if (action === "rewrite" && staged && !isWhollyStaged) return "has unstaged changes";
    return writeBarrier(this.surroundings, path, action, text);
  }
}
