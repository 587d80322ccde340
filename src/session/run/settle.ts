import { AGENT_FILES } from "../../agents/names.built.ts";
import type { Repository } from "../../git/repository.ts";
import type { Snapshot } from "../../snapshot/snapshot.ts";

/**
 * Repeats a pure computation until the snapshots have every file that it reads. Each round fetches all that was missing in
 * one batch, so git runs once per import hop, not once per file.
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

/** Scripts, images and whatever else a skill carries along. */
const NEVER_READ = /\/skills\/[^/]+\/(?!SKILL\.md$)|\/[^./][^/]*\.(?!(?:mdc?|jsonc?|toml)$)[^./]+$/;

/** Fetches the blobs that a lint is sure to ask for, so that its first round is usually its last. */
export async function prefetch(repository: Repository, snapshot: Snapshot): Promise<void> {
  for (const path of snapshot.matchingNames(AGENT_FILES, "i")) if (!NEVER_READ.test(path)) snapshot.node(path);
  await repository.lookups.fetch();
}
