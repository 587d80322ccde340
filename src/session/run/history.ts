// Changes as git tells them, and the past as rules see it under --history and --since.

import { once } from "../../collections.ts";
import { type DiffSides, readChanges } from "../../git/entries.ts";
import {
  assertWholeHistory,
  type Branch,
  isPartialClone,
  type PastCommit,
  readBranch,
  readMainLine,
} from "../../git/history.ts";
import type { PathChange } from "../../git/raw-diff.ts";
import { readRenames } from "../../git/renames.ts";
import type { Repository } from "../../git/repository.ts";
import { BaseSource } from "../../git/tree-source.ts";
import type { Checkout } from "../../git/write-blockers.ts";
import { MAX_STEPS_CROSSED, type Step } from "../../model/project.ts";
import { Content } from "../../snapshot/content.ts";
import { Snapshot } from "../../snapshot/snapshot.ts";
import type { Source } from "../../snapshot/source.ts";

const NOT_YET = Content.of("");
const SHORT_ID_LENGTH = 10;

interface Change {
  readonly changes: ReadonlyMap<string, PathChange>;
  readonly sides: DiffSides;
}

/** What is not yet committed, and then each commit, the newest first. `current` is the index if `staged`. */
export async function readHistory(checkout: Checkout, current: Source, staged: boolean): Promise<Step[]> {
  const { repository } = checkout;
  await assertWholeHistory(repository);
  const commits = await readMainLine(repository);
  if (!commits.length) return [];
  const sides = { staged, commit: "HEAD" };
  return stepsOf(checkout, current, { changes: await readChanges(repository, sides), sides }, commits);
}

/** The change since a base, and then the last commits of that base, as far as this clone has them. */
export async function readSinceAndEarlier(checkout: Checkout, current: Source, change: Change): Promise<Step[]> {
  const { repository } = checkout;
  const isPartial = await isPartialClone(repository);
  const commits = isPartial ? [] : await readMainLine(repository, change.sides.commit, MAX_STEPS_CROSSED);
  return stepsOf(checkout, current, change, commits);
}

function stepsOf(checkout: Checkout, current: Source, newest: Change, commits: readonly PastCommit[]): Step[] {
  const { repository } = checkout;
  const all: (Change & { readonly commit?: PastCommit })[] = [
    newest,
    ...commits.map((commit) => ({
      commit,
      changes: commit.changes,
      sides: { staged: false, commit: `${commit.id}^`, until: commit.id },
    })),
  ];
  // Of several changes to one path, the oldest says what it was before them all.
  const undoneUpTo = (index: number): Map<string, PathChange> => {
    const undone = new Map<string, PathChange>();
    for (const { changes } of all.slice(0, index + 1)) for (const [path, change] of changes) undone.set(path, change);
    return undone;
  };
  return all.map(({ commit, changes, sides }, index) => ({
    commit: commit && { id: commit.id.slice(0, SHORT_ID_LENGTH), date: commit.date },
    paths: pathsOfChanges(changes),
    before: once(() => new Snapshot(new BaseSource(checkout, current, undoneUpTo(index)))),
    contentBefore: (path) => {
      const id = changes.get(path)?.before?.id;
      return id ? repository.lookups.blobs.get(id, NOT_YET) : undefined;
    },
    renames: () => renamesOf(repository, sides),
    oldestUnseen: () => index + unseenCount(branchOf(repository, sides, commit), commits.slice(index)),
  }));
}

/** Undefined until git has answered. */
function branchOf(repository: Repository, sides: DiffSides, commit: PastCommit | undefined): Branch | undefined {
  if (commit && !commit.isMerge) return { startingPoints: new Set(), writtenAt: commit.writtenAt };
  const { commit: base = "HEAD", until: tip = "HEAD" } = sides;
  return repository.lookups.ask(`branch ${base} ${tip}`, () => readBranch(repository, base, tip));
}

/** How many of the base's commits were made after the branch was begun, and so may be unknown to its author. */
function unseenCount(branch: Branch | undefined, below: readonly PastCommit[]): number {
  if (!branch) return 0;
  const sinceStartingPoint = below.findLastIndex(({ id }) => branch.startingPoints.has(id));
  const firstSeen = below.findIndex(({ committedAt }) => committedAt <= branch.writtenAt);
  const sinceWriting = firstSeen < 0 ? below.length : firstSeen;
  return Math.max(sinceStartingPoint, sinceWriting);
}

export function pathsOfChanges(
  changes: ReadonlyMap<string, PathChange>,
): Map<string, "added" | "modified" | "deleted"> {
  const words = { A: "added", D: "deleted" } as const;
  return new Map([...changes].map(([path, { status }]) => [path, words[status as "A" | "D"] ?? "modified"]));
}

/** Empty until git has answered. */
export function renamesOf(repository: Repository, from: DiffSides): ReturnType<Step["renames"]> {
  return repository.lookups.ask(`renames ${JSON.stringify(from)}`, () => readRenames(repository, from)) ?? new Map();
}
