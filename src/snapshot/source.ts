import type { Content } from "./content.ts";
import type { PathIndex } from "./listing.ts";

export interface Entry {
  /** "opaque" exists, but we cannot look into it: a submodule, say. */
  readonly kind: "file" | "symlink" | "directory" | "opaque";
  readonly tracked: boolean;
  /** Set where git itself has said that this untracked file is ignored. */
  readonly ignored?: boolean;
  /** Of a file. Undefined where nothing says: on Windows, for a file that git does not track. */
  readonly executable?: boolean;
  /** A symlink that this checkout holds as a plain file, under core.symlinks=false. Agents here read its target's name. */
  readonly isFlattened?: boolean;
}

/** Where a repository is on disk. */
export interface Place {
  /** The absolute path of the root, with "/". */
  readonly root: string;
  readonly isGit: boolean;
  /** Which of `names` hold text in a folder above the repository, as relative paths. Empty for the index. */
  filesAbove(names: readonly string[]): string[];
}

/** Why a file that is there could not be checked. */
export type Unreadable = "denied" | "io-error" | "not-fetched" | "filtered" | "ambiguous-name";

export interface UnreadableFile {
  readonly path: string;
  readonly cause: Unreadable;
}

export type Absence = "deleted" | "untracked";

/**
 * "rewrite" is an edit that may lose text, and so must not touch unstaged work. "link" is making a symlink, and "move"
 * is moving a whole folder.
 */
export type WriteAction = "edit" | "rewrite" | "create" | "link" | "mode" | "move" | "unstage";

/** What, in the state of git or of the disk, forbids a write. */
export type WriteBlocker =
  | "odd-name"
  | "conflict"
  | "no-symlinks"
  | "read-only"
  | "untracked"
  | "case-only"
  | "blocked-on-disk"
  | "sparse"
  | "earlier-commit"
  | "needs-restage"
  | "index-untouched"
  | "committed"
  | "leaves-files"
  | "only-staged"
  | "deleted"
  | "unstaged-changes"
  | "filter"
  | "encoding";

/**
 * The data behind a snapshot. Every method is synchronous: a source that must ask git records the request and returns a
 * placeholder. The caller then fetches what was requested, and computes again.
 */
export interface Source extends Place {
  /** May name paths for which `entry` then finds nothing. */
  readonly paths: readonly string[];
  /** Replaces the default index of `paths`, for a source that needs to see each lookup. */
  readonly listing?: PathIndex;
  /** Changes whenever a provisional answer has been replaced. */
  readonly version: number;
  entry(path: string): Entry | undefined;
  /** Undefined if it cannot be read. */
  content(path: string): Content | undefined;
  /** The user's own ignore patterns: the global file, then `info/exclude`. */
  excludes(): string;
  /** Why the index lacks a path that one might expect in it. */
  absence?(path: string): Absence | undefined;
  /** Why `path` must be left alone. `text` is what would be created. */
  writeBlocker(path: string, action: WriteAction, text?: string): WriteBlocker | undefined;
}
