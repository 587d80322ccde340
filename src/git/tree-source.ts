// The index or a commit, as the source of a snapshot.

import { oncePer } from "../collections.ts";
import { Content } from "../snapshot/content.ts";
import { leavesRepository, nameOf } from "../snapshot/paths.ts";
import type { Node } from "../snapshot/snapshot.ts";
import type { Absence, Entry, Source, Unreadable, WriteAction, WriteBlocker } from "../snapshot/source.ts";
import { type Converted, withCrlf, withLf } from "./conversions.ts";
import { Entries, EXECUTABLE_MODE, type GitEntry } from "./entries.ts";
import { wasEverCommitted } from "./ever-committed.ts";
import { type PathChange, SUBMODULE_MODE, SYMLINK_MODE } from "./raw-diff.ts";
import type { Repository } from "./repository.ts";
import { type Checkout, commonBlocker, isSameText, moveBlocker } from "./write-blockers.ts";

const NOT_YET = Content.of("");

/** Of SHA-1 and of SHA-256. */
const EMPTY_BLOB =
  /^(?:e69de29bb2d1d6434b8b29ae775ad8c2e48c5391|473a0f4c3be8a93681a267e3b1e9a7dcda1185436fe141f7749120a303721813)$/;

/** How a pointer of Git LFS starts, and what OpenSSL encrypts, as for transcrypt. */
const STAND_IN = /^(?:version https:\/\/git-lfs|U2FsdGVkX1)/;

function mayBeStandIn({ isText, text }: Content): boolean {
  return !isText || STAND_IN.test(text);
}

/** Converts each blob only once, since parses are cached by their `Content` object. */
const crlfCheckoutOf = oncePer(withCrlf);

export function kindOf({ mode }: GitEntry): Entry["kind"] {
  if (mode === SYMLINK_MODE) return "symlink";
  return mode === SUBMODULE_MODE ? "opaque" : "file";
}

export function entryOf(entry: GitEntry): Entry {
  return { kind: kindOf(entry), tracked: true, executable: entry.mode === EXECUTABLE_MODE };
}

export class CommitSource implements Source {
  readonly isGit = true;
  readonly paths: readonly string[];
  protected readonly checkout: Checkout;
  protected readonly repository: Repository;
  protected readonly entries: Entries;
  readonly #isUnderCheck: (path: string) => boolean;

  /** If a file that `isUnderCheck` cannot be read, the user is told. */
  constructor(checkout: Checkout, entries: Entries, isUnderCheck = (_path: string): boolean => false) {
    this.#isUnderCheck = isUnderCheck;
    this.checkout = checkout;
    this.repository = checkout.repository;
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

  /** As it is checked out, since that is what agents read. */
  content(path: string): Content | undefined {
    const entry = this.entries.get(path);
    if (!entry) return undefined;
    if (this.entries.isAmbiguous(path)) this.#skip(path, "ambiguous-name");
    const blob = this.blobAt(path);
    if (!blob) return this.#skip(path, "not-fetched");
    if (kindOf(entry) !== "file") return blob;
    const { filter, hasEncoding } = this.repository.lookups.conversions.get(path, {}) ?? {};
    if (filter || hasEncoding) return this.#checkoutOf(path, entry, filter) ?? this.#skip(path, "filtered");
    return this.#gainsCrlf(path) ? crlfCheckoutOf(blob) : blob;
  }

  /** A version of the file at `path`, with the line ends that git stores. */
  asStored(path: string, node: Node | undefined): Node | undefined {
    return node?.kind === "file" && this.#gainsCrlf(path) ? { ...node, content: withLf(node.content) } : node;
  }

  excludes(): string {
    return this.repository.lookups.excludes.get("", "") ?? "";
  }

  filesAbove(): string[] {
    return [];
  }

  writeBlocker(_path: string, _action: WriteAction, _text?: string): WriteBlocker | undefined {
    return "earlier-commit";
  }

  protected blobAt(path: string): Content | undefined {
    const entry = this.entries.get(path);
    if (!entry) return undefined;
    const { blobs, sparseBlobs } = this.repository.lookups;
    // A commit has no sparse bits, so the index says what was never checked out, and a partial clone may lack.
    const mayBeAbsent = this.checkout.index.get(path)?.skipsWorktree ?? true;
    if (EMPTY_BLOB.test(entry.id)) return NOT_YET;
    return (mayBeAbsent ? sparseBlobs : blobs).get(entry.id, NOT_YET);
  }

  #gainsCrlf(path: string): boolean {
    const blob = this.blobAt(path);
    if (!blob?.isText || blob.isTooLarge || !this.repository.lookups.conversions.get(path, {})?.isCrlf) return false;
    return !blob.text.includes("\r");
  }

  #checkoutOf(path: string, { id }: GitEntry, filter: string | undefined): Content | undefined {
    const { index, disk } = this.checkout;
    const indexed = index.get(path);
    const isInIndex = indexed?.id === id && !indexed.skipsWorktree && !indexed.isAssumedUnchanged;
    const converted: Converted = { path, id, filter, isInIndex };
    const answer = this.repository.lookups.checkouts.get(JSON.stringify(converted), NOT_YET);
    const content = answer === "working-copy" ? disk.content(path) : answer;
    // A file that is still encrypted, or a pointer to a large one, says nothing of what an agent would read.
    return content && filter && mayBeStandIn(content) ? undefined : content;
  }

  #skip(path: string, cause: Unreadable): undefined {
    if (this.#isUnderCheck(path)) this.checkout.disk.unreadable.set(path, cause);
  }
}

export class IndexSource extends CommitSource {
  readonly #staged: ReadonlyMap<string, PathChange>;
  /** Whether fixes reach the index itself. */
  readonly #isWritten: boolean;

  constructor(checkout: Checkout, staged: ReadonlyMap<string, PathChange>, isWritten = true) {
    // A new attribute can make any file unreadable.
    const changesAttributes = [...staged.keys()].some((path) => path.endsWith(".gitattributes"));
    super(checkout, checkout.index, (path) => changesAttributes || staged.has(path));
    this.#staged = staged;
    this.#isWritten = isWritten;
  }

  /** For a run whose fixes reach only the working tree. */
  readOnly(): IndexSource {
    return new IndexSource(this.checkout, this.#staged, false);
  }

  override entry(path: string): Entry | undefined {
    // `git add -N` puts the empty blob in the index, but nothing in the commit.
    if (this.#staged.get(path)?.status === "D") return undefined;
    const mayBeIntent = EMPTY_BLOB.test(this.entries.get(path)?.id ?? "") && !this.#staged.has(path);
    return mayBeIntent && this.repository.lookups.additions.get(path, false) ? undefined : super.entry(path);
  }

  absence(path: string): Absence | undefined {
    if (this.#staged.get(path)?.status === "D") return "deleted";
    return !leavesRepository(path) && this.checkout.disk.statExactly(path)?.isFile() ? "untracked" : undefined;
  }

  override writeBlocker(path: string, action: WriteAction, text?: string): WriteBlocker | undefined {
    if (action === "move") return moveBlocker(this.checkout, path, (file) => this.entry(file) !== undefined);
    const staged = this.content(path);
    const working = this.checkout.disk.content(path);
    const isWhollyStaged =
      staged !== undefined && working !== undefined && !staged.isTooLarge && isSameText(staged, working);
    if (action === "unstage") {
      // A teammate's pull would delete their copy of a file that was committed and then removed.
      if (this.#wasCommitted(path)) return "committed";
      if (!isWhollyStaged) return "only-staged";
      return this.#isWritten ? undefined : "index-untouched";
    }
    if (action === "create" && this.#staged.get(path)?.status === "D") return "deleted";
    if (action === "rewrite" && staged && !isWhollyStaged) return "unstaged-changes";
    const blocker = commonBlocker(this.checkout, path, action, text);
    return blocker === "case-only" && this.#isWritten ? undefined : blocker;
  }

  #wasCommitted(path: string): boolean {
    if (this.#staged.get(path)?.status !== "A") return true;
    // A file that is moved and rewritten is no rename to git.
    if ([...this.#staged].some(([other, { status }]) => status === "D" && nameOf(other) === nameOf(path))) return true;
    const { repository, entries } = this;
    return repository.lookups.ask(`committed ${path}`, () => wasEverCommitted(repository, entries, path)) ?? true;
  }
}

/** The files before a change: those of `current`, with the changed ones as they were. No tree has to be listed for it. */
export class BaseSource extends CommitSource {
  override readonly paths: readonly string[];
  readonly #current: Source;
  readonly #changes: ReadonlyMap<string, PathChange>;

  constructor(checkout: Checkout, current: Source, changes: ReadonlyMap<string, PathChange>) {
    const old = Entries.before(changes);
    super(checkout, old);
    this.#current = current;
    this.#changes = changes;
    this.paths = [...checkout.index.paths.filter((path) => !changes.has(path)), ...old.paths];
  }

  override entry(path: string): Entry | undefined {
    const entry = this.#changes.has(path) ? super.entry(path) : this.#current.entry(path);
    return entry?.tracked ? entry : undefined;
  }

  override content(path: string): Content | undefined {
    return this.#changes.has(path) ? super.content(path) : this.#current.content(path);
  }
}
