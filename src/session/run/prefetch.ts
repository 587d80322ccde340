import { AGENT_FILES } from "../../agents/names.built.ts";
import type { Repository } from "../../git/repository.ts";
import type { Snapshot } from "../../snapshot/snapshot.ts";

/** Scripts, images and whatever else a skill carries along. */
const NEVER_READ = /\/skills\/[^/]+\/(?!SKILL\.md$)|\/[^./][^/]*\.(?!(?:mdc?|jsonc?|toml)$)[^./]+$/;

/** Fetches the blobs that a lint is sure to ask for, so that its first round is usually its last. */
export async function prefetch(repository: Repository, snapshot: Snapshot): Promise<void> {
  for (const path of snapshot.matchingNames(AGENT_FILES, "i")) if (!NEVER_READ.test(path)) snapshot.node(path);
  await repository.lookups.fetch();
}
