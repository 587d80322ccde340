// Opens the versions of a repository that can be linted: the index and the working tree.
import { AGENT_FILES, PERSONAL_FILES } from "../../agents/names.built.ts";
import { once } from "../../collections.ts";
import { Disk } from "../../git/disk.ts";
import { type Entries, readChanges, readIndex } from "../../git/entries.ts";
import type { PathChange } from "../../git/raw-diff.ts";
import type { Repository } from "../../git/repository.ts";
import { IndexSource } from "../../git/tree-source.ts";
import { WorkingSource } from "../../git/working-source.ts";
import { isAnyNamed } from "../../snapshot/names.ts";
import { Snapshot } from "../../snapshot/snapshot.ts";

/** The commit that is about to be made. */
export interface Commit {
  readonly snapshot: Snapshot;
  readonly source: IndexSource;
  readonly index: Entries;
  readonly staged: ReadonlyMap<string, PathChange>;
  readonly disk: Disk;
  /** Given if an agent's file is staged, which is the moment to look at personal files too. */
  readonly workingTree?: () => Promise<WorkingSource>;
}

/** `known` are the staged changes, if git has been asked for them already. */
export async function openCommit(repository: Repository, known?: Commit["staged"]): Promise<Commit> {
  const disk = new Disk(repository);
  const [staged, index] = await Promise.all([
    known ?? readChanges(repository, { staged: true }),
    readIndex(repository),
  ]);
  const source = new IndexSource({ repository, disk, index }, staged);
  const commit = { snapshot: new Snapshot(source), source, index, staged, disk };
  if (!isAnyNamed(staged.keys(), AGENT_FILES)) return commit;
  return { ...commit, workingTree: once(() => openWorkingTree(repository, disk, index)) };
}

/** What is linted: tracked files, untracked ones that are not ignored, and ignored personal files. */
export function openWorkingTree(repository: Repository, disk: Disk, index?: Entries): Promise<WorkingSource> {
  return WorkingSource.open(repository, disk, { names: PERSONAL_FILES, near: AGENT_FILES }, index);
}

/** What the agents see: they care nothing for .gitignore. */
export function openWholeDisk(repository: Repository, disk: Disk): Promise<WorkingSource> {
  const patterns = AGENT_FILES.flatMap((name) =>
    name.endsWith("/") ? [`**/${name}`, `**/${name}**`] : [`**/${name}`],
  );
  return WorkingSource.open(repository, disk, { names: [], near: AGENT_FILES, patterns });
}
