import { ENGLISH } from "../messages/language.ts";
import { NOTES, type Task } from "../messages/notes.ts";
import type { Session } from "../session/session.ts";

/** A run that ends sooner than this needs no spinner. */
const PATIENCE_MS = 700;

/** Shows a spinner on a terminal, but only once the work has proved slow. Until then ora is not even loaded. */
export async function withProgress<Result>(task: Task, { reader }: Session, work: Promise<Result>): Promise<Result> {
  let spinner: Promise<{ stop(): unknown }> | undefined;
  let isDone = false;
  const timer = setTimeout(() => {
    // Where a commit has no terminal, lefthook gives its hooks one that is 0 wide, and ora would clear lines for ever.
    if (!process.stderr.isTTY || !process.stderr.columns || process.env.CI) return;
    // If the config cannot be read, `work` reports that. The spinner just uses English.
    spinner = Promise.all([import("ora"), reader.language().catch(() => ENGLISH)]).then(
      ([{ default: ora }, language]) => {
        const text = NOTES.in(language).working({ task });
        const created = ora({ text, stream: process.stderr, discardStdin: false });
        return isDone ? created : created.start();
      },
    );
  }, PATIENCE_MS);
  try {
    return await work;
  } finally {
    isDone = true;
    clearTimeout(timer);
    (await spinner)?.stop();
  }
}
