import { LintInstructionsError } from "../errors.ts";

const CAUSES: Record<string, string> = {
  ENOSPC: "the disk is full",
  EDQUOT: "the disk quota is used up",
  EFBIG: "the limit on file size is too low",
  EROFS: "the file system is read-only",
  EACCES: "permission was denied",
  EPERM: "permission was denied",
};

/** Turns a failed write into a message that says why, and what state things are in. */
export function explainingFailure<Result>(what: string, outcome: string, write: () => Result): Result {
  try {
    return write();
  } catch (thrown) {
    const { code = "", message } = thrown as NodeJS.ErrnoException;
    throw new LintInstructionsError(`Could not write ${what}: ${CAUSES[code] ?? message}. ${outcome}`, {
      cause: thrown,
    });
  }
}
