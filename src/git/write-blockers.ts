// Why git's or the disk's state forbids a write.

import { Content } from "../snapshot/content.ts";
import { chainTo, childOf, foldName, isWithin, parentOf } from "../snapshot/paths.ts";
import type { WriteAction, WriteBlocker } from "../snapshot/source.ts";
import type { Disk } from "./disk.ts";
import { hasLostBytes } from "./disk.ts";
import type { Entries } from "./entries.ts";
import { readdirOrNothing } from "./plain-directory.ts";
import type { Repository } from "./repository.ts";

/** A repository with its files on disk and its index. */
export interface Checkout {
  readonly repository: Repository;
  readonly disk: Disk;
  readonly index: Entries;
}

/** The checks that apply both to the index and to the working tree. */
export function commonBlocker(
  where: Checkout,
  path: string,
  action: WriteAction,
  text?: string,
): WriteBlocker | undefined {
  const { repository, disk, index } = where;
  // Decoding has lost its bytes, so a write would go to another name.
  if (hasLostBytes(path)) return "odd-name";
  if (index.get(path)?.isUnmerged) return "conflict";
  if (action === "mode") return undefined;
  if (action === "link") return repository.lookups.capabilities.get("core.symlinks", true) ? undefined : "no-symlinks";
  const conversion = repository.isGit ? repository.lookups.conversions.get(path, {}) : undefined;
  if (conversion?.filter) return "filter";
  if (conversion?.hasEncoding) return "encoding";
  const stats = disk.stat(path);
  if (action !== "create") return stats?.isFile() && !(stats.mode & 0o200) ? "read-only" : undefined;

  // If the file already has the text that we would write, an interrupted run wrote it, and it is no obstacle.
  const isOurs = text !== undefined && disk.content(path)?.equals(Content.of(text));
  if (stats && !isOurs) {
    // Where letter case does not count, a file that is to be renamed is found under its new name already.
    const isTwin = (other: string): boolean =>
      text === undefined && !disk.statExactly(path) && foldName(other) === foldName(path);
    // Neither `git status` nor `git add` would see that rename.
    if (index.paths.some(isTwin)) return "case-only";
    if (!index.untracked.some(isTwin)) return "untracked";
  }
  const parents = chainTo(parentOf(path));
  if (parents.some((parent) => disk.stat(parent)?.isDirectory() === false)) return "blocked-on-disk";
  const absent = parents.find((parent) => !disk.stat(parent));
  const isSparse =
    absent !== undefined && index.paths.some((other) => isWithin(other, absent) && index.get(other)?.skipsWorktree);
  return isSparse ? "sparse" : undefined;
}

/**
 * A fix moves only the files that it sees. An ignored `.env` would stay behind, without the `.gitignore` that kept it
 * out of git.
 */
export function moveBlocker(
  where: Checkout,
  folder: string,
  isSeen: (path: string) => boolean,
): WriteBlocker | undefined {
  const hasUnseenFile = readdirOrNothing(where.repository, folder).some((child) => {
    const path = childOf(folder, child.name);
    return child.isDirectory() ? moveBlocker(where, path, isSeen) : !isSeen(path);
  });
  return hasUnseenFile ? "leaves-files" : undefined;
}

/** Whether two contents differ at most as `core.autocrlf` makes them. */
export function isSameText(a: Content, b: Content): boolean {
  return (
    a.equals(b) ||
    (a.isText && b.isText && !a.isTooLarge && a.text.replaceAll("\r\n", "\n") === b.text.replaceAll("\r\n", "\n"))
  );
}
