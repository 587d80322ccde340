// What to do, and what to say, when a write fails.
import { renameSync } from "node:fs";
import { LintInstructionsError, messageOf } from "../errors.ts";

export const NOTHING_CHANGED = "Nothing was changed.";
export const HALF_DONE = "No text was lost; run the command again to finish.";
const BY_HAND = "No text was lost. See the fix with --diff, and make it by hand.";

const CAUSES: Record<string, string> = {
  ENOSPC: "the disk is full",
  EDQUOT: "the disk quota is used up",
  EFBIG: "the limit on file size is too low",
  EROFS: "the file system is read-only",
  EACCES: "permission was denied",
  EPERM:
    process.platform === "win32" ? "another program has it open, or permission was denied" : "permission was denied",
  EXDEV: "it would have to move from one mount to another",
  EBUSY: process.platform === "win32" ? "another program has it open" : "it is a mount point, so it cannot be replaced",
};

/** Turns a failed write into a message that says why, and what state things are in. */
export function explainingFailure<Result>(what: string, outcome: string, write: () => Result): Result {
  try {
    return write();
  } catch (thrown) {
    const { code = "", message } = thrown as NodeJS.ErrnoException;
    const isLasting = code === "EXDEV" || (code === "EBUSY" && process.platform !== "win32");
    throw new LintInstructionsError(
      `Could not write ${what}: ${CAUSES[code] ?? message}. ${isLasting ? BY_HAND : outcome}`,
      {
        cause: thrown,
      },
    );
  }
}

/** Like `explainingFailure`, for a write by git, which gives its own reason. */
export async function explainingGitFailure<Result>(outcome: string, write: Promise<Result>): Promise<Result> {
  try {
    return await write;
  } catch (thrown) {
    throw new LintInstructionsError(`${messageOf(thrown)}\n${outcome}`, { cause: thrown });
  }
}

/** About a second in all. Only on Windows does an open file stop a rename. */
const PAUSES_MS = process.platform === "win32" ? [10, 20, 40, 80, 160, 320, 400] : [];

/** Waits for a program that briefly has the file open, as a virus scanner or an indexer does. */
export function renamePatiently(from: string, to: string): void {
  retryWhileBusy(() => renameSync(from, to), PAUSES_MS);
}

export function retryWhileBusy(attempt: () => void, [pause, ...later]: readonly number[]): void {
  try {
    attempt();
  } catch (thrown) {
    const isBusy = ["EPERM", "EACCES", "EBUSY"].includes((thrown as NodeJS.ErrnoException).code ?? "");
    if (!isBusy || pause === undefined) throw thrown;
    Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, pause);
    retryWhileBusy(attempt, later);
  }
}
