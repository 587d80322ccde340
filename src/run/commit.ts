import { Disk } from "../git/disk.ts";
import { type Entries, readChanges, readIndex } from "../git/entries.ts";
import type { PathChange } from "../git/raw-diff.ts";
import type { Repository } from "../git/repository.ts";
import { IndexSource } from "../git/tree-source.ts";
import { Snapshot } from "../snapshot/snapshot.ts";

/** The commit that is about to be made. */
export interface Commit {
  readonly snapshot: Snapshot;
  readonly source: IndexSource;
  readonly index: Entries;
  readonly staged: ReadonlyMap<string, PathChange>;
  readonly disk: Disk;
}

export async function openCommit(repository: Repository): Promise<Commit> {
  const [staged, index] = await Promise.all([readChanges(repository, { staged: true }), readIndex(repository)]);
  const disk = new Disk(repository);
  const source = new IndexSource({ repository, disk, index }, staged);
  return { snapshot: new Snapshot(source), source, index, staged, disk };
}
