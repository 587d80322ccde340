import type { Repository } from "../../git/repository.ts";

/**
 * Runs a pure computation over snapshots until it has asked for nothing that they could not serve. Each round
 * fetches all that was missed in one batch, so git is asked once per import hop, not once per file.
 */
export async function settle<Result>({ lookups }: Repository, compute: () => Result): Promise<Result> {
  for (;;) {
    // Lets the timer of a spinner run between two long computations.
    await new Promise(setImmediate);
    let result: Result;
    try {
      result = compute();
    } catch (thrown) {
      // A plugin may well choke on a file that is empty only because it has not been fetched.
      if (await lookups.fetch()) continue;
      throw thrown;
    }
    if (!(await lookups.fetch())) return result;
  }
}
