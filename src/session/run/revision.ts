// The change that a run is about, as rules see it.

import { once } from "../../collections.ts";
import type { Revision } from "../../engine/plan.ts";
import { type DiffSides, readChanges } from "../../git/entries.ts";
import { mergeBase } from "../../git/merge-base.ts";
import type { PathChange } from "../../git/raw-diff.ts";
import type { Repository } from "../../git/repository.ts";
import type { Uncommitted } from "../../git/run-git-now.ts";
import { BaseSource } from "../../git/tree-source.ts";
import type { WorkingSource } from "../../git/working-source.ts";
import type { Checkout } from "../../git/write-blockers.ts";
import type { Step } from "../../model/project.ts";
import { Snapshot } from "../../snapshot/snapshot.ts";
import type { Source } from "../../snapshot/source.ts";
import { pathsOfChanges, readSinceAndEarlier, renamesOf } from "./history.ts";
import type { Commit } from "./open.ts";

export function stagedRevision({ source, staged, index, disk }: Commit, repository: Repository): Revision {
  return revisionOf({ repository, disk, index }, source, staged, { staged: true });
}

/** From each commit that is being merged in, to the index. */
export function mergedRevisions({ source, index, disk }: Commit, repository: Repository): Promise<Revision[]> {
  return Promise.all(
    repository.mergeHeads.map(async (commit) => {
      const from = { staged: true, commit };
      return revisionOf({ repository, disk, index }, source, await readChanges(repository, from), from);
    }),
  );
}

/** From the merge base with `ref` to the working tree. */
export async function revisionSince(
  source: WorkingSource,
  ref: string,
  unsaved: readonly string[] = [],
): Promise<Revision> {
  const { checkout } = source;
  const from = { staged: false, commit: await mergeBase(checkout.repository, ref) };
  const changes = await readChanges(checkout.repository, from);
  const revision = revisionOf(checkout, source, changes, from);
  for (const path of source.untracked) revision.paths.set(path, revision.paths.has(path) ? "modified" : "added");
  for (const path of unsaved)
    if (!revision.paths.has(path)) revision.paths.set(path, source.entry(path) ? "modified" : "added");
  const readEarlier = (): Promise<Step[]> => readSinceAndEarlier(checkout, source, { changes, sides: from });
  return {
    ...revision,
    isSinceRef: true,
    withEarlier: () => checkout.repository.lookups.ask(`before ${from.commit}`, readEarlier),
  };
}

/** From `HEAD` to the working tree. */
export function uncommittedRevision(source: WorkingSource, { head, changes }: Uncommitted): Revision {
  return revisionOf(source.checkout, source, changes, { staged: head === undefined, commit: head });
}

function revisionOf(
  checkout: Checkout,
  current: Source,
  changes: ReadonlyMap<string, PathChange>,
  from: DiffSides,
): Revision & { readonly paths: Map<string, "added" | "modified" | "deleted"> } {
  const { repository } = checkout;
  return {
    paths: pathsOfChanges(changes),
    base: once(() => new Snapshot(new BaseSource(checkout, current, changes))),
    renames: () => renamesOf(repository, from),
  };
}
