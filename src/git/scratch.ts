// Where new content waits until it is moved into place.
import { existsSync, lstatSync, mkdirSync, mkdtempSync, readdirSync, rmdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { setImmediate } from "node:timers/promises";
import type { Repository } from "./repository.ts";
import { explainingFailure, NOTHING_CHANGED } from "./write-failure.ts";

const SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;
const PREFIX = `.lint-instructions-${process.pid}-`;
const ANY_RUNS = /^\.lint-instructions-(\d+)-\w{6}$/;

/** The list of a fix's changes. While it is there, the scratch folder is kept. */
export const JOURNAL = "journal.json";

/**
 * Runs `use` with a temporary folder on the working tree's mount, from which a rename is atomic. The folder is called
 * `.git`, so that what a killed run leaves behind cannot be committed. The next fix clears that away.
 */
export async function withScratch<Result>(
  repository: Repository,
  use: (folder: string) => Promise<Result>,
): Promise<Result> {
  let top: string | undefined;
  const onSignal = (signal: NodeJS.Signals): void => {
    // A program that uses our API may have its own plans for the signal.
    if (process.listenerCount(signal)) return;
    if (top) remove(top);
    process.kill(process.pid, signal);
  };
  for (const signal of SIGNALS) process.prependOnceListener(signal, onSignal);
  try {
    top = explainingFailure("a temporary folder", NOTHING_CHANGED, () => makeTop(repository.directory));
    return await use(join(top, ".git"));
  } finally {
    if (top) remove(top);
    // A signal that came during the writes is heard only when the event loop next polls, and must not be lost.
    await setImmediate();
    await setImmediate();
    for (const signal of SIGNALS) process.off(signal, onSignal);
  }
}

/** Like `withScratch`, but inside `directory`, which is on another mount than the root. */
export function withScratchIn(directory: string, use: (folder: string) => void): void {
  const top = makeIn(directory);
  try {
    use(join(top, ".git"));
  } finally {
    remove(top);
  }
}

/** In the root's own `.git` if possible, out of sight of file watchers. A git directory elsewhere may be another mount. */
function makeTop(root: string): string {
  try {
    const stats = lstatSync(join(root, ".git"));
    if (stats.isDirectory() && stats.dev === lstatSync(root).dev) return makeIn(join(root, ".git"));
  } catch {
    // There is none, or it is read-only, as in an agent's sandbox.
  }
  return makeIn(root);
}

/** The journals of runs that were killed, or that failed half way. */
export function abandonedJournals({ directory }: Repository): string[] {
  return [join(directory, ".git"), directory]
    .flatMap((parent) => scratchFoldersIn(parent, (pid) => pid === process.pid || !isRunning(pid)))
    .map((top) => join(top, ".git", JOURNAL))
    .filter((file) => existsSync(file));
}

function scratchFoldersIn(parent: string, isWanted: (pid: number) => boolean): string[] {
  try {
    return readdirSync(parent, { withFileTypes: true }).flatMap((child) => {
      const pid = ANY_RUNS.exec(child.name)?.[1];
      return pid && child.isDirectory() && isWanted(Number(pid)) ? [join(parent, child.name)] : [];
    });
  } catch {
    // In a linked worktree, `.git` is a file.
    return [];
  }
}

function makeIn(parent: string): string {
  for (const top of scratchFoldersIn(parent, (pid) => !isRunning(pid))) remove(top);
  const top = mkdtempSync(join(parent, PREFIX));
  mkdirSync(join(top, ".git"));
  return top;
}

/** Removes a scratch folder unless it holds a journal. Anything beside its `.git` is not ours, and is left in place. */
function remove(top: string): void {
  if (existsSync(join(top, ".git", JOURNAL))) return;
  try {
    rmSync(join(top, ".git"), { recursive: true, force: true, maxRetries: 3 });
    rmdirSync(top);
  } catch {
    // A leftover harms nothing.
  }
}

function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (thrown) {
    return (thrown as NodeJS.ErrnoException).code !== "ESRCH";
  }
}
