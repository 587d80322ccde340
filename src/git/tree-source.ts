// The index or a commit, as the source of a snapshot.
import { Content } from "../snapshot/content.ts";
import type { Entry, Source, WriteAction } from "../snapshot/source.ts";
import { isSameText, writeBarrier } from "./barriers.ts";
import type { Disk } from "./disk.ts";
import { type Entries, type GitEntry, type PathChange, SUBMODULE_MODE, SYMLINK_MODE } from "./entries.ts";
import type { Repository } from "./repository.ts";

const NOT_YET = Content.of("");

/** Of SHA-1 and of SHA-256. */
const EMPTY_BLOB =
  /^(?:e69de29bb2d1d6434b8b29ae775ad8c2e48c5391|473a0f4c3be8a93681a267e3b1e9a7dcda1185436fe141f7749120a303721813)$/;

export function kindOf({ mode }: GitEntry): Entry["kind"] {
  return mode === SYMLINK_MODE ? "symlink" : mode === SUBMODULE_MODE ? "opaque" : "file";
}

export function blobOf({ lookups }: Repository, { id, skipsWorktree }: GitEntry): Content | undefined {
  return EMPTY_BLOB.test(id) ? NOT_YET : (skipsWorktree ? lookups.sparseBlobs : lookups.blobs).get(id, NOT_YET);
}

export class CommitSource implements Source {
  readonly isGit = true;
  readonly paths: readonly string[];
  protected readonly repository: Repository;
  protected readonly entries: Entries;

  constructor(repository: Repository, entries: Entries) {
    this.repository = repository;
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
    return entry && { kind: kindOf(entry), tracked: true };
  }

  content(path: string): Content | undefined {
    const entry = this.entries.get(path);
    const content = entry && blobOf(this.repository, entry);
    // An encrypted blob or a pointer to a large file says nothing of what an agent would read.
    const isStandIn = content && (!content.isText || content.text.startsWith("version https://git-lfs"));
    return isStandIn && this.repository.lookups.conversions.get(path, "") === "filter" ? undefined : content;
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
}

export class IndexSource extends CommitSource {
  readonly #disk: Disk;
  readonly #staged: ReadonlyMap<string, PathChange>;

  constructor(repository: Repository, index: Entries, staged: ReadonlyMap<string, PathChange>, disk: Disk) {
    super(repository, index);
    this.#disk = disk;
    this.#staged = staged;
  }

  override entry(path: string): Entry | undefined {
    // `git add -N` puts the empty blob in the index, but nothing in the commit.
    const mayBeIntent = EMPTY_BLOB.test(this.entries.get(path)?.id ?? "") && !this.#staged.has(path);
    return mayBeIntent && this.repository.lookups.additions.get(path, false) ? undefined : super.entry(path);
  }

  override barrier(path: string, action: WriteAction, text?: string): string | undefined {
    const [staged, working] = [this.content(path), this.#disk.content(path)];
    const isWhollyStaged =
      staged !== undefined && working !== undefined && !staged.isTooLarge && isSameText(staged, working);
    if (action === "unstage") {
      // A teammate's pull would delete their copy of a file that was committed and then removed.
      if (this.#staged.get(path)?.status !== "A") return "is committed";
      return isWhollyStaged ? undefined : "has staged text that is not on disk";
    }
    if (action === "create" && this.#staged.get(path)?.status === "D") return "is deleted by this commit";
    if (action === "rewrite" && staged && !isWhollyStaged) return "has unstaged changes";
    return writeBarrier({ repository: this.repository, disk: this.#disk, index: this.entries }, path, action, text);
  }
}
