// Why a finding that has a fix is not offered it. These words follow its help.
import type { WriteBlocker } from "../snapshot/source.ts";
import { phrasebook } from "./language.ts";

export type BlockerCause =
  | WriteBlocker
  | "not-plain"
  | "ignored-by-config"
  | "other-repository"
  | "behind-symlink"
  | "below-file"
  | "symlink"
  | "not-a-file"
  | "too-large"
  | "not-text"
  | "exists"
  | "ignored-by-git"
  | "leads-out"
  | "clash";

export interface BlockedPath {
  readonly cause: BlockerCause;
  readonly path: string;
  /** In a clash, the file whose name differs only in letter case. */
  readonly twin?: string;
}

export const BLOCKERS = phrasebook<Record<BlockerCause, (writeBlocker: BlockedPath) => string>>("blockers", {
  "odd-name": ({ path }) => `${path} has a name that is not UTF-8`,
  conflict: ({ path }) => `${path} has a merge conflict`,
  "no-symlinks": ({ path }) => `${path} would be a symlink, which this checkout cannot create`,
  "read-only": ({ path }) => `${path} is read-only`,
  untracked: ({ path }) => `${path} is on disk already, untracked`,
  "case-only": ({ path }) => `on this disk, git would not notice a rename to ${path}`,
  "blocked-on-disk": ({ path }) => `${path} is behind a symlink or a file on disk`,
  sparse: ({ path }) => `${path} is outside the sparse checkout`,
  "earlier-commit": ({ path }) => `${path} is in an earlier commit`,
  "needs-restage": ({ path }) => `${path} leaves the index only with --staged --fix --restage`,
  "index-untouched": ({ path }) => `${path} could leave the index, but this run does not write there`,
  committed: ({ path }) => `${path} is committed`,
  "leaves-files": ({ path }) => `${path} contains files that git does not track, which would be left behind`,
  "only-staged": ({ path }) => `${path} has staged text that is not on disk`,
  deleted: ({ path }) => `${path} is deleted by this commit`,
  "unstaged-changes": ({ path }) => `${path} has unstaged changes`,
  filter: ({ path }) => `${path} has a filter attribute, so git stores other bytes than the working copy has`,
  encoding: ({ path }) =>
    `${path} has a working-tree-encoding attribute, so git stores other bytes than the working copy has`,
  "not-plain": ({ path }) => `${path} is not a path inside the repository`,
  "ignored-by-config": ({ path }) => `${path} is in the config's ignore list`,
  "other-repository": ({ path }) => `${path} is in another repository`,
  "behind-symlink": ({ path }) => `${path} is behind a symlink`,
  "below-file": ({ path }) => `${path} has a file where a folder should be`,
  symlink: ({ path }) => `${path} is a symlink`,
  "not-a-file": ({ path }) => `${path} is not a file`,
  "too-large": ({ path }) => `${path} is too large`,
  "not-text": ({ path }) => `${path} is not UTF-8`,
  exists: ({ path }) => `${path} exists already`,
  "ignored-by-git": ({ path }) => `${path} is ignored by git`,
  "leads-out": ({ path }) => `${path} would lead out of the repository`,
  clash: ({ path, twin }) => `${path} would be one file with ${twin} on macOS and Windows`,
});

interface Generated {
  /** Undefined if it is the finding's own file. */
  readonly path?: string;
  readonly source?: string;
}

export const NO_FIX = phrasebook("no-fix", {
  blocker: ({ clause }: { clause: string }) => `It cannot be repaired automatically: ${clause}.`,
  generated: ({ path = "this file", source }: Generated) => {
    const known = source?.endsWith("/") ? `its source in ${source}` : `the sources that ${source} names`;
    return `A generator writes ${path}: make the change in ${source ? known : "its source, which the comment at its top should name"}.`;
  },
  maybeGenerated: ({ path = "this file" }: Generated) =>
    `A note at its top suggests that a generator writes ${path}, so no fix edits it.`,
  throughLink: ({ link }: { link: string }) =>
    `No fix writes through a symlink, and this file is reached through ${link}.`,
  newFileInHook: ({ command }: { command: string }) => `The hook creates no file for a warning, but ${command} does.`,
  foreignReader: ({ reader }: { reader: string }) =>
    `Another tool may read this file through ${reader}, so check what it needs first.`,
  large: () => "The fix is unsafe here, as it would add more text than the maxGrowth of context-size.",
  ineffective: () => "The fix was tried and dropped: it would not help here.",
  harmful: () => "The fix was tried and dropped: it would cause an error here.",
});
