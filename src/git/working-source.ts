// The working tree, or a plain directory, as the source of a snapshot.
import { existsSync, realpathSync, statSync } from "node:fs";
import { homedir } from "node:os";
import { dirname, join } from "node:path";
import type { Content } from "../snapshot/content.ts";
import { Listing } from "../snapshot/listing.ts";
import { childOf, nameOf, parentOf, ROOT } from "../snapshot/paths.ts";
import type { Entry, Source, WriteAction, WriteBlocker } from "../snapshot/source.ts";
import type { Disk } from "./disk.ts";
import { type Entries, EXECUTABLE_MODE, type GitEntry, readIndex, readUntracked } from "./entries.ts";
import { listDirectory } from "./plain-directory.ts";
import { SYMLINK_MODE } from "./raw-diff.ts";
import type { Repository } from "./repository.ts";
import { CommitSource, entryOf, kindOf } from "./tree-source.ts";
import { type Checkout, commonBlocker, moveBlocker } from "./write-blockers.ts";

/** Which of the files that git ignores are to be seen all the same. */
export interface IgnoredFiles {
  /** File names to look for in the root, and in each directory above a path that has one of the names in `near`. */
  readonly names: readonly string[];
  readonly near: readonly string[];
  /** If set, everything that these gitignore patterns match, and any file that is asked for by its path. */
  readonly patterns?: readonly string[];
}

export class WorkingSource implements Source {
  readonly paths: string[];
  listing: Listing | undefined;
  /** Neither tracked nor ignored. */
  readonly untracked: ReadonlySet<string>;
  readonly #repository: Repository;
  readonly #disk: Disk;
  readonly #index: Entries;
  readonly #ignored = new Set<string>();
  readonly #seesAll: boolean;
  #hasSymlinks = true;
  #offDisk: CommitSource | undefined;

  private constructor(repository: Repository, disk: Disk, index: Entries, ignored: IgnoredFiles) {
    this.#repository = repository;
    this.#disk = disk;
    this.#index = index;
    this.#seesAll = ignored.patterns !== undefined;
    this.untracked = new Set(index.untracked.map((path) => path.replace(/\/$/, "")));
    this.paths = index.paths.concat([...this.untracked]);
  }

  /** If the `known` index is given, git is asked only for the other files, and they are added to it. */
  static async open(
    repository: Repository,
    disk: Disk,
    ignored: IgnoredFiles,
    known?: Entries,
  ): Promise<WorkingSource> {
    const index = repository.isGit ? await listFiles(repository, ignored, known) : listDirectory(repository);
    const source = new WorkingSource(repository, disk, index, ignored);
    const listing = new Listing(source.paths);
    const agentFiles = listing.matchingNames(ignored.near, "i");
    source.#addIgnored(agentFiles, ignored.names);
    if (!source.#ignored.size) source.listing = listing;
    if (agentFiles.some((path) => index.get(path)?.mode === SYMLINK_MODE && disk.stat(path)?.isFile())) {
      source.#hasSymlinks = await repository.supports("core.symlinks");
    }
    return source;
  }

  get checkout(): Checkout {
    return { repository: this.#repository, disk: this.#disk, index: this.#index };
  }

  /** The files that git ignores, and that are seen all the same. */
  get ignored(): string[] {
    return [...this.#ignored];
  }

  get root(): string {
    return this.#repository.root;
  }

  get isGit(): boolean {
    return this.#repository.isGit;
  }

  get version(): number {
    return this.#repository.lookups.version;
  }

  entry(path: string): Entry | undefined {
    const tracked = this.#index.get(path);
    const isListed = tracked !== undefined || this.untracked.has(path) || this.#ignored.has(path);
    if (!isListed && !this.#seesAll) return undefined;
    const stats = isListed ? this.#disk.stat(path) : this.#disk.statExactly(path);
    if (!stats) return tracked?.skipsWorktree ? entryOf(tracked) : undefined;
    const inGit = { tracked: tracked !== undefined, ignored: this.#ignored.has(path) };
    // With core.symlinks=false, a symlink is a plain file on this disk and a symlink on everyone else's.
    if (stats.isFile() && tracked?.mode === SYMLINK_MODE && !this.#hasSymlinks)
      return { kind: "symlink", isFlattened: true, ...inGit };
    if (stats.isSymbolicLink()) return { kind: "symlink", ...inGit };
    if (stats.isFile()) return { kind: "file", executable: this.#isExecutable(path, tracked), ...inGit };
    const isOwnDirectory = stats.isDirectory() && (!isListed || (tracked && kindOf(tracked) !== "opaque"));
    return { kind: isOwnDirectory ? "directory" : "opaque", ...inGit };
  }

  content(path: string): Content | undefined {
    const tracked = this.#index.get(path);
    if (this.#index.isAmbiguous(path)) this.#disk.unreadable.set(path, "ambiguous-name");
    if (!tracked?.skipsWorktree || this.#disk.stat(path)) return this.#disk.content(path);
    // It lies outside a sparse checkout.
    this.#offDisk ??= new CommitSource(this.checkout, this.#index, () => true);
    return this.#offDisk.content(path);
  }

  excludes(): string {
    return this.#repository.lookups.excludes.get("", "") ?? "";
  }

  filesAbove(names: readonly string[]): string[] {
    const found = [];
    const home = existsSync(homedir()) ? realpathSync.native(homedir()) : undefined;
    let prefix = "";
    for (let folder = this.#repository.directory; folder !== dirname(folder); folder = dirname(folder)) {
      prefix += "../";
      // What is in ~/.claude is the user's own, and does not count as a project's.
      const counts = (name: string): boolean => !(name.startsWith(".") && dirname(folder) === home);
      found.push(
        ...names.filter((name) => counts(name) && hasBytes(join(dirname(folder), name))).map((name) => prefix + name),
      );
    }
    return found;
  }

  writeBlocker(path: string, action: WriteAction, text?: string): WriteBlocker | undefined {
    if (action === "unstage") return this.#wasMoved(path) ? "committed" : "needs-restage";
    if (action === "move")
      return moveBlocker(this.checkout, path, (file) => this.#index.has(file) || this.untracked.has(file));
    if (this.#index.get(path)?.skipsWorktree && !this.#disk.stat(path)) return "sparse";
    return commonBlocker(this.checkout, path, action, text);
  }

  /** After a plain `mv`, a committed file is untracked at its new place, and missing at the old one. */
  #wasMoved(path: string): boolean {
    const isGone = (other: string): boolean => !this.#disk.stat(other) && !this.#index.get(other)?.skipsWorktree;
    return !this.#index.has(path) && this.#index.paths.some((other) => nameOf(other) === nameOf(path) && isGone(other));
  }

  /** What `git add` would record. Where the disk's bit does not count, that is the index's. */
  #isExecutable(path: string, tracked: GitEntry | undefined): boolean | undefined {
    const onDisk = this.#disk.isExecutable(path);
    if (!tracked) return onDisk;
    const inIndex = tracked.mode === EXECUTABLE_MODE;
    if (onDisk === undefined || onDisk === inIndex) return inIndex;
    return this.#repository.lookups.capabilities.get("core.fileMode", true) ? onDisk : inIndex;
  }

  /** Git lists every untracked file that it does not ignore. So one that is on disk, and not listed, is ignored. */
  #addIgnored(agentFiles: readonly string[], names: readonly string[]): void {
    for (const path of pathsNear(agentFiles, names)) {
      if (this.#index.has(path) || this.untracked.has(path) || !this.#disk.statExactly(path)) continue;
      this.#ignored.add(path);
      this.paths.push(path);
    }
  }
}

/** Each of the names, in the root and in every directory above one of the files. */
export function pathsNear(files: readonly string[], names: readonly string[]): string[] {
  const directories = new Set([ROOT]);
  for (const path of files) {
    for (let parent = parentOf(path); !directories.has(parent); parent = parentOf(parent)) directories.add(parent);
  }
  return [...directories].flatMap((directory) => names.map((name) => childOf(directory, name)));
}

async function listFiles(repository: Repository, { patterns = [] }: IgnoredFiles, known?: Entries): Promise<Entries> {
  const [untracked, index] = await Promise.all([readUntracked(repository, patterns), known ?? readIndex(repository)]);
  for (const path of untracked) index.untracked.push(path);
  return index;
}

function hasBytes(file: string): boolean {
  try {
    const stats = statSync(file, { throwIfNoEntry: false });
    return stats?.isFile() === true && stats.size > 0;
  } catch {
    return false;
  }
}
