// A fix that changes several files can be stopped half way, and what is left may look healthy: a skill without its
// scripts, say. So the changes are listed in the scratch folder first, and a later run finishes them.
import { Buffer } from "node:buffer";
import { readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { LintInstructionsError } from "../errors.ts";
import { Content } from "../snapshot/content.ts";
import { type FileChange, type Node, newModeOf } from "../snapshot/snapshot.ts";
import { Disk } from "./disk.ts";
import type { Repository } from "./repository.ts";
import { abandonedJournals, JOURNAL, withScratch } from "./scratch.ts";
import { explainingFailure, NOTHING_CHANGED } from "./write-failure.ts";
import { writeWorkingTree } from "./write-working.ts";

interface Journal {
  /** The inode of the journal's folder. It differs in a copy, as from an archive, and a copied journal is not replayed. */
  readonly inode: number;
  readonly changes: readonly FileChange[];
}

interface Progress {
  readonly remaining: readonly FileChange[];
  readonly hasStarted: boolean;
  /** A file that is neither as the fix found it nor as it would have left it. */
  readonly editedPath?: string;
}

export function writeResumably(repository: Repository, changes: readonly FileChange[]): Promise<void> {
  return withScratch(repository, async (scratch) => {
    const file = join(scratch, JOURNAL);
    const journal: Journal = { inode: statSync(scratch).ino, changes };
    if (changes.length > 1 || changes.some(({ from, path }) => from !== path)) {
      const text = JSON.stringify(journal, (_key, value) =>
        value instanceof Content ? { base64: Buffer.from(value.bytes).toString("base64"), size: value.size } : value,
      );
      explainingFailure("a temporary file", NOTHING_CHANGED, () => writeFileSync(file, text));
    }
    try {
      writeWorkingTree(repository, changes, scratch);
      rmSync(file, { force: true });
    } catch (thrown) {
      if (!isHalfDone(progressOf(repository, changes))) rmSync(file, { force: true });
      throw thrown;
    }
  });
}

export function hasUnfinishedFix(repository: Repository): boolean {
  return abandonedJournals(repository).some((file) => isHalfDone(progressOf(repository, changesIn(file))));
}

export async function finishEarlierFixes(repository: Repository): Promise<void> {
  for (const file of abandonedJournals(repository)) {
    const changes = changesIn(file);
    const progress = progressOf(repository, changes);
    if (isHalfDone(progress) && progress.editedPath === undefined)
      await withScratch(repository, async (scratch) => writeWorkingTree(repository, progress.remaining, scratch));
    rmSync(file);
    if (isHalfDone(progress) && progress.editedPath !== undefined) {
      const left = progress.remaining.map(({ from, path }) => (from === path ? path : `${from} -> ${path}`));
      throw new LintInstructionsError(
        [
          `An earlier --fix was stopped half way, and cannot be finished: ${progress.editedPath} has changed since.`,
          `Finish or undo it by hand. It had yet to write: ${left.join(", ")}`,
        ].join("\n"),
      );
    }
  }
}

function isHalfDone({ hasStarted, remaining }: Progress): boolean {
  return hasStarted && remaining.length > 0;
}

function changesIn(file: string): readonly FileChange[] {
  try {
    const { inode, changes }: Journal = JSON.parse(readFileSync(file, "utf8"), (key, value) =>
      key === "content" ? new Content(Buffer.from(value.base64, "base64"), value.size) : value,
    );
    return inode === statSync(join(file, "..")).ino ? changes : [];
  } catch {
    // The run was stopped while it wrote the list, and so before it changed any file.
    return [];
  }
}

function progressOf(repository: Repository, changes: readonly FileChange[]): Progress {
  const disk = new Disk(repository);
  const holds = (path: string, node: Node | undefined): boolean =>
    disk.statExactly(path) ? node !== undefined && disk.content(path)?.equals(node.content) === true : !node;
  const remaining: FileChange[] = [];
  let hasStarted = false;
  let editedPath: string | undefined;
  for (const change of changes) {
    const { path, from, before, after } = change;
    const mode = newModeOf(change);
    const isMove = from !== path;
    // A new file may take the place of one that is still to be moved away.
    const isAwaitingRoom = !before && remaining.some((other) => other.from === path && other.path !== path);
    if (!isAwaitingRoom && holds(path, after) && (mode === undefined || (disk.isExecutable(path) ?? mode) === mode)) {
      hasStarted = true;
    } else if (isAwaitingRoom || (holds(from, before) && (!isMove || holds(path, undefined)))) {
      remaining.push(change);
    } else if (after && (holds(path, after) || (isMove && holds(path, before)))) {
      hasStarted = true;
      remaining.push({ path, from: path, before: disk.node(path), after });
    } else {
      editedPath ??= path;
      remaining.push(change);
    }
  }
  return { remaining, hasStarted, editedPath };
}
