// Writes fixes to the working tree.
import {
  accessSync,
  chmodSync,
  chownSync,
  constants,
  existsSync,
  mkdirSync,
  type Stats,
  statSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { dirname, join, resolve } from "node:path";
import { LintInstructionsError } from "../errors.ts";
import { chainTo, foldName, parentOf } from "../snapshot/paths.ts";
import { type FileChange, type Node, newModeOf } from "../snapshot/snapshot.ts";
import { Disk } from "./disk.ts";
import type { Repository } from "./repository.ts";
import { withScratchIn } from "./scratch.ts";
import { explainingFailure, HALF_DONE, NOTHING_CHANGED, renamePatiently } from "./write-failure.ts";

/**
 * Every new content is written out in full before any file is replaced, so a full disk changes nothing. Each file
 * is then replaced by a rename, so a kill leaves it either as it was or as it should be.
 */
export function writeWorkingTree(repository: Repository, changes: readonly FileChange[], scratch: string): void {
  const disk = new Disk(repository);
  const vacated = new Set(changes.flatMap(({ from, path }) => (from === path ? [] : from)));
  // Text that goes from one file to another is written there before it is taken out here.
  const ordered = changes.toSorted((a, b) => Number(shrinks(a)) - Number(shrinks(b)));
  const prepared = ordered.map((change, index) => {
    const { path, from, before, after } = change;
    if (before || !vacated.has(path)) assertUnchanged(disk, change, NOTHING_CHANGED);
    const stats = before && disk.stat(from);
    const keepsBytes = !after || before?.content.equals(after.content);
    const temporary = keepsBytes ? undefined : join(scratch, `working-${index}`);
    const writeTo = (file: string): void => after && prepare(file, after, repository.locate(path), stats);
    explainingFailure(path, NOTHING_CHANGED, () => {
      for (const end of new Set([from, path])) {
        const folder = chainTo(parentOf(end)).findLast((parent) => disk.stat(parent)) as string;
        accessSync(repository.locate(folder), constants.W_OK);
      }
      if (temporary) writeTo(temporary);
    });
    return { change, temporary, writeTo };
  });

  for (const { change, temporary, writeTo } of prepared) {
    const file = repository.locate(change.path);
    assertUnchanged(new Disk(repository), change, HALF_DONE);
    explainingFailure(change.path, HALF_DONE, () => {
      if (!change.before || change.from !== change.path) mkdirSync(dirname(file), { recursive: true });
      if (change.from !== change.path) move(repository, change);
      if (temporary) moveIntoPlace(temporary, file, writeTo);
      const executable = newModeOf(change);
      if (executable !== undefined) setExecutable(file, executable);
    });
  }
}

function shrinks({ from, path, before, after }: FileChange): boolean {
  return from === path && before !== undefined && after !== undefined && after.content.size < before.content.size;
}

function move(repository: Repository, { from, path }: FileChange): void {
  const old = repository.locate(from);
  const file = repository.locate(path);
  renamePatiently(old, file);
  if (new Disk(repository).statExactly(path)) return;
  // Some disks that ignore letter case take the two names for one, and do nothing.
  const detour = `${file}.${process.pid}`;
  renamePatiently(old, detour);
  renamePatiently(detour, file);
}

/** A folder may be a mount of its own, as in a container. No rename crosses into one, so the file is written again there. */
function moveIntoPlace(temporary: string, file: string, writeTo: (file: string) => void): void {
  try {
    renamePatiently(temporary, file);
  } catch (thrown) {
    if ((thrown as NodeJS.ErrnoException).code !== "EXDEV") throw thrown;
    withScratchIn(dirname(file), (scratch) => {
      writeTo(join(scratch, "working"));
      renamePatiently(join(scratch, "working"), file);
    });
  }
}

function prepare(temporary: string, { kind, content }: Node, destination: string, replaced: Stats | undefined): void {
  // With core.symlinks=false, a symlink is a file that holds its target.
  if (kind === "symlink" && !replaced?.isFile()) {
    // Windows must be told the type, which Node would guess from where the link is now.
    const target = resolve(dirname(destination), content.text);
    symlinkSync(content.text, temporary, existsSync(target) && statSync(target).isDirectory() ? "dir" : "file");
    return;
  }
  writeFileSync(temporary, content.bytes, { flush: true });
  if (!replaced) return;
  try {
    // Run as root, in a container say, we would otherwise take the file from its owner.
    chownSync(temporary, process.getuid?.() === 0 ? replaced.uid : -1, replaced.gid);
  } catch {
    // Not every user or file system allows this. An editor's save would change the owner too.
  }
  // Some file systems have one mode for all files, and refuse to set it.
  if (statSync(temporary).mode !== replaced.mode) chmodSync(temporary, replaced.mode);
}

/** Sets the bit for everyone who may read the file, as `chmod +x` does under a usual umask. */
function setExecutable(file: string, executable: boolean): void {
  const { mode } = statSync(file);
  const wanted = executable ? mode | ((mode & 0o444) >> 2) : mode & ~0o111;
  if (wanted !== mode && process.platform !== "win32") chmodSync(file, wanted);
}

/** Someone may have saved the file, or put something in its way, since we read it. */
function assertUnchanged(disk: Disk, { path, from, before }: FileChange, outcome: string): void {
  const isSame = !before || disk.content(from)?.equals(before.content);
  const isFree =
    (before && from === path) ||
    !(foldName(from) === foldName(path) && before ? disk.statExactly(path) : disk.stat(path));
  const isDirect = chainTo(parentOf(path)).every((parent) => disk.stat(parent)?.isDirectory() !== false);
  if (!isSame || !isFree || !isDirect) {
    throw new LintInstructionsError(
      `${path} changed while lint-instructions was running, so it was left alone. ${outcome}`,
    );
  }
}
