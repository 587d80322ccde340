// Writes fixes to the working tree.
import {
  accessSync,
  chmodSync,
  chownSync,
  constants,
  mkdirSync,
  renameSync,
  type Stats,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { dirname, join } from "node:path";
import { LintInstructionsError } from "../errors.ts";
import { chainTo, foldName, parentOf } from "../snapshot/paths.ts";
import type { FileChange, Node } from "../snapshot/snapshot.ts";
import { Disk } from "./disk.ts";
import type { Repository } from "./repository.ts";
import { explainingFailure } from "./write-failure.ts";

/**
 * Every new content is written out in full before any file is replaced, so a full disk changes nothing. Each file
 * is then replaced by a rename, so a kill leaves it either as it was or as it should be.
 */
export function writeWorkingTree(repository: Repository, changes: readonly FileChange[], scratch: string): void {
  const disk = new Disk(repository);
  const prepared = changes.map((change, index) => {
    const { path, from, before, after } = change;
    assertUnchanged(disk, change, "Nothing was changed.");
    const stats = before && disk.stat(from);
    const isOnlyMoved = !after || (from !== path && before?.content.equals(after.content));
    const temporary = isOnlyMoved ? undefined : join(scratch, `working-${index}`);
    explainingFailure(path, "Nothing was changed.", () => {
      const folder = chainTo(parentOf(path)).findLast((parent) => disk.stat(parent)) as string;
      accessSync(repository.locate(folder), constants.W_OK);
      if (temporary && after) prepare(temporary, after, stats);
    });
    return { change, temporary };
  });

  const outcome = "No text was lost; run the command again to finish.";
  for (const { change, temporary } of prepared) {
    const file = repository.locate(change.path);
    assertUnchanged(new Disk(repository), change, outcome);
    explainingFailure(change.path, outcome, () => {
      if (!change.before || change.from !== change.path) mkdirSync(dirname(file), { recursive: true });
      if (change.from !== change.path) renameSync(repository.locate(change.from), file);
      if (temporary) renameSync(temporary, file);
    });
  }
}

function prepare(temporary: string, { kind, content }: Node, replaced: Stats | undefined): void {
  // With core.symlinks=false, a symlink is a file that holds its target.
  if (kind === "symlink" && !replaced?.isFile()) {
    symlinkSync(content.text, temporary);
    return;
  }
  writeFileSync(temporary, content.bytes, { flush: true });
  if (!replaced) return;
  // Run as root, in a container say, we would otherwise take the file from its owner.
  if (process.getuid?.() === 0) chownSync(temporary, replaced.uid, replaced.gid);
  chmodSync(temporary, replaced.mode);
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
