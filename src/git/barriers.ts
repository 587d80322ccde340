// Why git's or the disk's state forbids a write.
import { Content } from "../snapshot/content.ts";
import { chainTo, foldName, isWithin, parentOf } from "../snapshot/paths.ts";
import type { WriteAction } from "../snapshot/source.ts";
import type { Disk } from "./disk.ts";
import type { Entries } from "./entries.ts";
import { hasLostBytes } from "./odd-names.ts";
import type { Repository } from "./repository.ts";

export interface Surroundings {
  readonly repository: Repository;
  readonly disk: Disk;
  readonly index: Entries;
}

/** What holds whether the index or the working tree is being fixed. */
export function writeBarrier(
  where: Surroundings,
  path: string,
  action: WriteAction,
  text?: string,
): string | undefined {
  const { repository, disk, index } = where;
  // Decoding has lost its bytes, so a write would go to another name.
  if (hasLostBytes(path)) return "has a name that is not UTF-8";
  if (index.get(path)?.isUnmerged) return "has a merge conflict";
  if (action === "mode") return undefined;
  if (action === "link")
    return repository.lookups.capabilities.get("core.symlinks", true)
      ? undefined
      : "would be a symlink, which this checkout cannot hold";
  const conversion = repository.isGit ? repository.lookups.conversions.get(path, {}) : undefined;
  const attribute = conversion?.filter ? "filter" : conversion?.hasEncoding && "working-tree-encoding";
  if (attribute) return `has a ${attribute} attribute, so git stores other bytes than the working copy has`;
  const stats = disk.stat(path);
  if (action !== "create") return stats?.isFile() && !(stats.mode & 0o200) ? "is read-only" : undefined;

  // The very file that we would write is one that an earlier run wrote before it was stopped.
  const isOurs = text !== undefined && disk.content(path)?.equals(Content.of(text));
  const isCaseRename =
    text === undefined &&
    !disk.statExactly(path) &&
    [...index.paths, ...index.untracked].some((other) => foldName(other) === foldName(path));
  if (stats && !isOurs && !isCaseRename) return "is on disk already, untracked";
  const parents = chainTo(parentOf(path));
  if (parents.some((parent) => disk.stat(parent)?.isDirectory() === false))
    return "lies behind a symlink or a file on disk";
  const absent = parents.find((parent) => !disk.stat(parent));
  const isSparse =
    absent !== undefined && index.paths.some((other) => isWithin(other, absent) && index.get(other)?.skipsWorktree);
  return isSparse ? "lies outside the sparse checkout" : undefined;
}

/** Whether two contents differ at most as `core.autocrlf` makes them. */
export function isSameText(a: Content, b: Content): boolean {
  return (
    a.equals(b) ||
    (a.isText && b.isText && !a.isTooLarge && a.text.replaceAll("\r\n", "\n") === b.text.replaceAll("\r\n", "\n"))
  );
}
