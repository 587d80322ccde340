// Writes fixes to an index.
import { accessSync, constants, existsSync, writeFileSync } from "node:fs";
import { basename, dirname, join, relative, resolve, sep } from "node:path";
import { LintInstructionsError } from "../errors.ts";
import type { Content } from "../snapshot/content.ts";
import { type FileChange, newModeOf } from "../snapshot/snapshot.ts";
import { type Entries, EXECUTABLE_MODE, FILE_MODE, type GitEntry, readChanges, readIndex } from "./entries.ts";
import { SYMLINK_MODE } from "./raw-diff.ts";
import type { Repository } from "./repository.ts";
import { explainingFailure, explainingGitFailure, HALF_DONE, NOTHING_CHANGED } from "./write-failure.ts";

export interface IndexUpdate {
  /** Undefined for the index that the commit is made from. */
  readonly indexFile?: string;
  readonly entries: Entries;
  readonly changes: readonly FileChange[];
}

/**
 * `git commit <path>` commits from a temporary index, and keeps the real one locked until it is done. A fix must
 * reach both, or the real one would keep the unfixed text as a staged change.
 */
export function lockedRealIndex(repository: Repository): string | undefined {
  if (!/^next-index-.*\.lock$/.test(basename(process.env.GIT_INDEX_FILE ?? ""))) return undefined;
  const file = join(repository.gitDirectory, "index.lock");
  return existsSync(file) ? file : undefined;
}

/** `git commit -a` and `git commit <path>` give the hook an index that they throw away if the commit stops. */
export function isIndexTemporary(): boolean {
  return process.env.GIT_INDEX_FILE?.endsWith(".lock") ?? false;
}

/** Asked before anything is written, so that a held lock leaves the working tree alone too. */
export function assertIndexIsFree({ directory, gitDirectory }: Repository): void {
  const lock = `${resolve(directory, process.env.GIT_INDEX_FILE || join(gitDirectory, "index"))}.lock`;
  explainingFailure("the index", NOTHING_CHANGED, () => accessSync(dirname(lock), constants.W_OK));
  if (!existsSync(lock)) return;
  throw new LintInstructionsError(
    `Another git process holds ${lock}, so nothing was changed. If none is running, delete that file.`,
  );
}

/** A plain `git commit` does not lock the index during its hook, so an editor or an agent may have staged more. */
export async function assertIndexIsUnchanged(repository: Repository, { entries, changes }: IndexUpdate): Promise<void> {
  const now = await readIndex(repository);
  const paths = changes.flatMap(({ from, path }) => [from, path]);
  const path = paths.find((one) => JSON.stringify(now.get(one)) !== JSON.stringify(entries.get(one)));
  if (path === undefined) return;
  throw new LintInstructionsError(`${path} was staged while lint-instructions was running. ${NOTHING_CHANGED}`);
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
    explainingFailure("a temporary file", NOTHING_CHANGED, () => writeFileSync(file, content.bytes));
    // Git reads one path a line, and the root's own path may hold a newline.
    return `${relative(repository.directory, file).replaceAll(sep, "/")}\n`;
  });
  const write = repository.ask(["hash-object", "-w", "--no-filters", "--stdin-paths"], { input: files.join("") });
  const ids = (await explainingGitFailure(NOTHING_CHANGED, write)).split("\n");
  return new Map(contents.map((content, index) => [content, ids[index] as string]));
}

/** One `update-index`, so that the index holds all of the fixes or none. */
export async function updateIndex(
  repository: Repository,
  update: IndexUpdate,
  ids: ReadonlyMap<Content, string>,
): Promise<void> {
  const direct: string[] = [];
  const sparse: string[] = [];
  const assumed: string[] = [];
  let input = "";
  for (const change of update.changes) {
    const { path, from, before, after } = change;
    const old = update.entries.get(from);
    if (old && (!after || from !== path)) input += `0 ${"0".repeat(old.id.length)}\t${from}\0`;
    if (!after) continue;
    const mode = modeAfter(change, old);
    const id = old && before?.content.equals(after.content) ? old.id : ids.get(after.content);
    // --index-info would clear these bits, and a file outside a sparse checkout would then count as deleted.
    if (old?.skipsWorktree || old?.isAssumedUnchanged) direct.push("--cacheinfo", `${mode},${id},${path}`);
    else input += `${mode} ${id}\t${path}\0`;
    if (old?.skipsWorktree) sparse.push("--skip-worktree", `./${path}`);
    if (old?.isAssumedUnchanged) assumed.push("--assume-unchanged", `./${path}`);
  }
  // Once given, --assume-unchanged wins for every later path, so it goes last.
  const args = ["update-index", "--verbose", "--add", "-z", ...direct, ...sparse, ...assumed, "--index-info"];
  await explainingGitFailure(HALF_DONE, repository.git(args, { input, indexFile: update.indexFile }));
  // The new entries have no file times, so `git diff-index` would call them changed. Failing here loses nothing.
  const refresh = ["update-index", "-q", "--ignore-missing", "--unmerged", "--ignore-submodules", "--refresh"];
  await repository.git(refresh, { indexFile: update.indexFile, ok: [0, 1, 128] });
}

function modeAfter(change: FileChange, old: GitEntry | undefined): string {
  if (change.after?.kind === "symlink") return SYMLINK_MODE;
  const executable = newModeOf(change) ?? (change.before && old?.mode === EXECUTABLE_MODE);
  return executable ? EXECUTABLE_MODE : FILE_MODE;
}

/**
 * Where the disk holds no executable bit, `git add` takes it from the index, so that is where a fix of the working
 * tree must set it. The staged text stays as it is.
 */
export async function modesOnlyInIndex(
  repository: Repository,
  entries: Entries,
  changes: readonly FileChange[],
): Promise<FileChange[]> {
  const modes = changes.flatMap((change) => {
    const { from, before } = change;
    const executable = newModeOf(change);
    const isTracked = before !== undefined && entries.has(from);
    return isTracked && executable !== undefined
      ? [{ path: from, from, before, after: { ...before, executable } }]
      : [];
  });
  return modes.length && !(await repository.supports("core.fileMode")) ? modes : [];
}

/** Never true during a merge, whose commit is valid even if it changes nothing. */
export async function wouldCommitNothing(repository: Repository): Promise<boolean> {
  return !repository.mergeHeads.length && (await readChanges(repository, { staged: true })).size === 0;
}
