// A run on the index: what the hook does.
import { type FixJob, fixAll } from "../engine/fix.ts";
import { type Issue, lintSnapshot } from "../engine/lint.ts";
import type { LintResult, ToStage } from "../engine/result.ts";
import { isSameText } from "../git/barriers.ts";
import { readIndex } from "../git/entries.ts";
import { withScratch } from "../git/scratch.ts";
import { CommitSource } from "../git/tree-source.ts";
import type { WorkingSource } from "../git/working-source.ts";
import {
  assertIndexIsFree,
  assertIndexIsUnchanged,
  type IndexUpdate,
  lockedRealIndex,
  updateIndex,
  wouldCommitNothing,
  writeBlobs,
} from "../git/write-index.ts";
import { writeWorkingTree } from "../git/write-working.ts";
import { pathsOf } from "../snapshot/change.ts";
import { type FileChange, Snapshot } from "../snapshot/snapshot.ts";
import type { Commit } from "./commit.ts";
import { resultOf } from "./outcome.ts";
import { withPersonalWarnings } from "./personal.ts";
import { type IndexFix, replay } from "./replay.ts";
import { jobFor, type Request } from "./request.ts";
import { withinRevision } from "./scope.ts";

/** `working` is given if personal files on disk are to be looked at. */
export async function runOnIndex(request: Request, commit: Commit, working?: WorkingSource): Promise<LintResult> {
  const { repository, plan, fix } = request;
  const { snapshot, disk } = commit;
  const job = jobFor(request, withinRevision(request), true);
  const report = async (index: Snapshot, remaining: readonly Issue[], fixed: readonly Issue[]): Promise<LintResult> => {
    const { issues, advisoryCount } = working
      ? await withPersonalWarnings(request, index, working, remaining)
      : { issues: remaining, advisoryCount: 0 };
    return { ...resultOf(plan, issues, fixed, disk), advisoryCount };
  };

  const start = await job.settle(() => lintSnapshot(snapshot, plan));
  if (!fix) return report(snapshot, await job.select(start), []);
  const { evaluation, fixed, remaining } = await fixAll(start, job);
  const changes = evaluation.project.snapshot.changesSince(snapshot);
  if (!changes.length) return report(snapshot, remaining, []);
  if (fix.dryRun) return { ...(await report(snapshot, await job.select(start), [])), changes };

  const indexFix = { snapshot, changes, fixed };
  const onDisk = (await replay(indexFix, (path) => disk.node(path), job)).filter(({ after }) => after);
  if (fix.restage) {
    await writeEverywhere(request, commit, indexFix, onDisk, job);
    return {
      ...(await report(evaluation.project.snapshot, remaining, fixed)),
      nothingStaged: await wouldCommitNothing(repository),
    };
  }

  if (onDisk.length) await withScratch(repository, async (scratch) => writeWorkingTree(repository, onDisk, scratch));
  const written = new Set(onDisk.map(({ path }) => path));
  const repaired = fixed.filter(({ fix: { changes: steps } }) =>
    steps.flatMap(pathsOf).some((path) => written.has(path)),
  );
  return { ...(await report(snapshot, await job.select(start), repaired)), toStage: toStageOf(commit, changes) };
}

/** Blobs, then working copies, then the index: stopped at any point, it has lost nothing, and a rerun finishes. */
async function writeEverywhere(
  { repository }: Request,
  commit: Commit,
  indexFix: IndexFix,
  onDisk: readonly FileChange[],
  job: FixJob,
): Promise<void> {
  assertIndexIsFree(repository);
  const own: IndexUpdate = { entries: commit.index, changes: indexFix.changes };
  const updates = [own];
  const indexFile = lockedRealIndex(repository);
  if (indexFile) {
    const entries = await readIndex(repository, indexFile);
    const real = new Snapshot(new CommitSource({ repository, disk: commit.disk, index: entries }, entries));
    await job.settle(() => indexFix.changes.map(({ from, path }) => [real.node(from), real.node(path)]));
    updates.unshift({ indexFile, entries, changes: await replay(indexFix, (path) => real.node(path), job) });
  }
  await withScratch(repository, async (scratch) => {
    const ids = await writeBlobs(repository, updates, scratch);
    await assertIndexIsUnchanged(repository, own);
    writeWorkingTree(repository, onDisk, scratch);
    for (const update of updates) if (update.changes.length) await updateIndex(repository, update, ids);
  });
}

function toStageOf({ disk }: Commit, changes: readonly FileChange[]): ToStage {
  const hasOwnWork = ({ from, before, after }: FileChange): boolean => {
    const working = disk.content(from);
    return working !== undefined && ![before, after].some((node) => node && isSameText(node.content, working));
  };
  const kept = changes.filter(({ after, before, from }) => after && (!before || disk.content(from)));
  return {
    add: kept
      .filter((change) => !hasOwnWork(change))
      .flatMap(({ from, path }) => (from === path ? [path] : [from, path])),
    addInPart: kept.filter(hasOwnWork).map(({ path }) => path),
    remove: changes.filter(({ after }) => !after).map(({ path }) => path),
  };
}
