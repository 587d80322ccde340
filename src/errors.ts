/** Bad usage, a bad config, a broken plugin or a git failure. The message names the cause, and is meant for people. */
export class LintInstructionsError extends Error {
  override readonly name = "LintInstructionsError";
}

export function messageOf(thrown: unknown): string {
  return thrown instanceof Error ? thrown.message : String(thrown);
}
