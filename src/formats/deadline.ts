import { createContext, Script } from "node:vm";

/** How long one file may take to parse. Real files take milliseconds. */
const DEADLINE_MS = 2000;

/** Shorter text is quick even where a parser is quadratic, and is spared the watchdog's thread. */
const ALWAYS_QUICK_LENGTH = 4096;

let runner: { script: Script; context: { work?: () => unknown } } | undefined;

/**
 * Runs a parser on `length` characters of someone else's text. Undefined if it runs out of time or stack.
 * Only a watchdog can stop a regular expression, so counting tokens would not do.
 */
export function withinLimits<Result>(length: number, work: () => Result): Result | undefined {
  try {
    if (length <= ALWAYS_QUICK_LENGTH) return work();
    runner ??= { script: new Script("work()"), context: createContext({}) };
    runner.context.work = work;
    return runner.script.runInContext(runner.context, { timeout: DEADLINE_MS });
  } catch (error) {
    const timedOut = (error as { code?: string }).code === "ERR_SCRIPT_EXECUTION_TIMEOUT";
    if (timedOut || error instanceof RangeError) return undefined;
    throw error;
  }
}
