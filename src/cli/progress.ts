import { isatty } from "node:tty";

/** A run that ends sooner is over before anyone wonders. */
const PATIENCE_MS = 700;

/** Shows a spinner on a terminal, but only once the work has proved slow. Until then ora is not even loaded. */
export async function withProgress<Result>(text: string, work: Promise<Result>): Promise<Result> {
  let spinner: Promise<{ stop(): unknown }> | undefined;
  let isDone = false;
  const timer = setTimeout(() => {
    if (!isatty(2) || process.env.CI) return;
    spinner = import("ora").then(({ default: ora }) => {
      const created = ora({ text, stream: process.stderr, discardStdin: false });
      return isDone ? created : created.start();
    });
  }, PATIENCE_MS);
  try {
    return await work;
  } finally {
    isDone = true;
    clearTimeout(timer);
    (await spinner)?.stop();
  }
}
