// Writes fixes to an index.
import { existsSync, writeFileSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import { LintInstructionsError } from "../errors.ts";
import type { Content } from "../snapshot/content.ts";
import type { FileChange } from "../snapshot/snapshot.ts";
import { type Entries, readChanges, SYMLINK_MODE } from "./entries.ts";
import type { Repository } from "./repository.ts";
import { explainingFailure } from "./write-failure.ts";

export interface IndexUpdate {
  /** Undefined for the index that the commit is made from. */
  readonly indexFile?: string;
  readonly entries: Entries;
  readonly changes: readonly FileChange[];
}

/**
 * `git commit <path>` commits from a temporary index, and keeps the real one locked until it is done. A fix must
 * reach both, or the real one would go on to hold the fault as a staged change.
 */
export async function lockedRealIndex(repository: Repository): Promise<string | undefined> {
  if (!/^next-index-.*\.lock$/.test(basename(process.env.GIT_INDEX_FILE ?? ""))) return undefined;
  const file = join(await repository.gitDirectory(), "index.lock");
  return existsSync(file) ? file : undefined;
}

/** Asked before anything is written, so that a held lock leaves the working tree alone too. */
export async function assertIndexIsFree(repository: Repository): Promise<void> {
  const lock = `${resolve(repository.directory, process.env.GIT_INDEX_FILE || join(await repository.gitDirectory(), "index"))}.lock`;
  if (!existsSync(lock)) return;
  throw new LintInstructionsError(
    `Another git process holds ${lock}, so nothing was changed. If none is running, delete that file.`,
  );
}

/** Stores every new content as a blob, in one process. */
export async function writeBlobs(
  repository: Repository,
  updates: readonly IndexUpdate[],
  scratch: string,
): Promise<Map<Content, string>> {
  const contents = [...new Set(updates.flatMap(({ changes }) => changes.flatMap(({ after }) => after?.content ?? [])))];
  if (!contents.length) return new Map();
  const files = contents.map((content, index) => {
    const file = join(scratch, `blob-${index}`);
    explainingFailure("a temporary file", "Nothing was changed.", () => writeFileSync(file, content.bytes));
    return `${file}\n`;
  });
  const ids = (
    await repository.ask(["hash-object", "-w", "--no-filters", "--stdin-paths"], { input: files.join("") })
  ).split("\n");
  return new Map(contents.map((content, index) => [content, ids[index] as string]));
}

/** One `update-index`, so that the index holds all of the fixes or none. */
export async function updateIndex(
  repository: Repository,
  update: IndexUpdate,
  ids: ReadonlyMap<Content, string>,
): Promise<void> {
  const sparse: string[] = [];
  const assumed: string[] = [];
  let input = "";
  for (const { path, from, before, after } of update.changes) {
    const old = update.entries.get(from);
    if (old && (!after || from !== path)) input += `0 ${"0".repeat(old.id.length)}\t${from}\0`;
    if (!after) continue;
    const mode = after.kind === "symlink" ? SYMLINK_MODE : before && old ? old.mode : "100644";
    const id = old && before?.content.equals(after.content) ? old.id : ids.get(after.content);
    // --index-info would clear these bits, and a file outside a sparse checkout would then count as deleted.
    const cacheinfo = ["--cacheinfo", `${mode},${id},${path}`];
    if (old?.skipsWorktree) sparse.push(...cacheinfo, "--skip-worktree", `./${path}`);
    else if (old?.isAssumedUnchanged) assumed.push(...cacheinfo, "--assume-unchanged", `./${path}`);
    else input += `${mode} ${id}\t${path}\0`;
  }
  // Once given, --assume-unchanged wins for every later path, so it goes last.
  const args = ["update-index", "--verbose", "--add", "-z", ...sparse, ...assumed, "--index-info"];
  await repository.git(args, { input, indexFile: update.indexFile });
}

/** A merge may well change nothing. */
export async function wouldCommitNothing(repository: Repository): Promise<boolean> {
  const isMerge = existsSync(join(await repository.gitDirectory(), "MERGE_HEAD"));
  return !isMerge && (await readChanges(repository, { staged: true })).size === 0;
}
