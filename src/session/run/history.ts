// The past, as rules see it under --history.

import type { Surroundings } from "../../git/barriers.ts";
import { BaseSource } from "../../git/base-source.ts";
import { type Comparand, readChanges } from "../../git/entries.ts";
import { assertWholeHistory, readMainLine } from "../../git/history.ts";
import type { PathChange } from "../../git/raw-diff.ts";
import type { Step } from "../../model/project.ts";
import { Content } from "../../snapshot/content.ts";
import { once } from "../../snapshot/memo.ts";
import { Snapshot } from "../../snapshot/snapshot.ts";
import type { Source } from "../../snapshot/source.ts";
import { pathsOfChanges, renamesOf } from "./revision.ts";

const NOT_YET = Content.of("");
const SHORT_ID_LENGTH = 10;

interface Change {
  readonly commit?: Step["commit"];
  readonly changes: ReadonlyMap<string, PathChange>;
  readonly sides: Comparand;
}

/** What is not yet committed, and then each commit, the newest first. `current` is the index if `staged`. */
export async function readHistory(surroundings: Surroundings, current: Source, staged: boolean): Promise<Step[]> {
  const { repository } = surroundings;
  await assertWholeHistory(repository);
  const commits = await readMainLine(repository);
  if (!commits.length) return [];
  const uncommitted = { staged, commit: "HEAD" };
  const all: Change[] = [
    { changes: await readChanges(repository, uncommitted), sides: uncommitted },
    ...commits.map(({ id, date, changes }) => ({
      commit: { id: id.slice(0, SHORT_ID_LENGTH), date },
      changes,
      sides: { staged: false, commit: `${id}^`, until: id },
    })),
  ];
  // Of several changes to one path, the oldest says what it was before them all.
  const undoneUpTo = (index: number): Map<string, PathChange> => {
    const undone = new Map<string, PathChange>();
    for (const { changes } of all.slice(0, index + 1)) for (const [path, change] of changes) undone.set(path, change);
    return undone;
  };
  return all.map(({ commit, changes, sides }, index) => ({
    commit,
    paths: pathsOfChanges(changes),
    before: once(() => new Snapshot(new BaseSource(surroundings, current, undoneUpTo(index)))),
    contentBefore: (path) => {
      const id = changes.get(path)?.before?.id;
      return id ? repository.lookups.blobs.get(id, NOT_YET) : undefined;
    },
    renames: () => renamesOf(repository, sides),
  }));
}
