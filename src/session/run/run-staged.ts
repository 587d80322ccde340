// A run on the index: what the hook does.
import { maskFor } from "../../analyses/secrets/mask.ts";
import { draftsToReport, type FixJob, fixAll } from "../../engine/fix.ts";
import { type Draft, lintSnapshot } from "../../engine/lint.ts";
import { projectOf } from "../../engine/project.ts";
import type { LintResult, ToStage } from "../../engine/result.ts";
import type { Fixable } from "../../engine/verdict.ts";
import { readIndex } from "../../git/entries.ts";
import type { Repository } from "../../git/repository.ts";
import { withScratch } from "../../git/scratch.ts";
import { CommitSource } from "../../git/tree-source.ts";
import { isSameText } from "../../git/write-blockers.ts";
import {
  assertIndexIsFree,
  assertIndexIsUnchanged,
  type IndexUpdate,
  isIndexTemporary,
  lockedRealIndex,
  modesOnlyInIndex,
  updateIndex,
  wouldCommitNothing,
  writeBlobs,
} from "../../git/write-index.ts";
import { writeWorkingTree } from "../../git/write-working.ts";
import { pathsOf } from "../../snapshot/change.ts";
import { type FileChange, type Node, Snapshot } from "../../snapshot/snapshot.ts";
import { skippedPathsOf } from "./closing.ts";
import type { Commit } from "./open.ts";
import { mayHavePersonalFiles, withPersonalWarnings } from "./personal.ts";
import { type IndexFix, replay } from "./replay.ts";
import { jobFor, type Request, resultOf } from "./request.ts";
import { mergedRevisions } from "./revision.ts";
import { newInMerge, withinRevision } from "./scope.ts";

export async function runOnIndex(request: Request, commit: Commit): Promise<LintResult> {
  const { repository, plan, fix } = request;
  const { source, disk } = commit;
  const snapshot = fix && !fix.restage && !fix.dryRun ? new Snapshot(source.readOnly()) : commit.snapshot;
  // What someone else wrote is not excused by being on their branch.
  const merged = request.isUntrusted ? [] : await mergedRevisions(commit, repository);
  const scope =
    merged.length && plan.revision ? newInMerge(request, [plan.revision, ...merged]) : withinRevision(request);
  const job = jobFor(request, scope, true);
  // If git must walk the working tree, it does so while the index is linted.
  const [working, start] = await Promise.all([
    commit.workingTree && mayHavePersonalFiles(plan, commit) ? commit.workingTree() : undefined,
    job.settle(() => lintSnapshot(snapshot, plan)),
  ]);
  const report = async (index: Snapshot, remaining: readonly Draft[], fixed: readonly Draft[]): Promise<LintResult> => {
    const { drafts, advisoryCount } = working
      ? await withPersonalWarnings(request, index, working, remaining)
      : { drafts: remaining, advisoryCount: 0 };
    const result = { ...resultOf(plan, drafts, fixed, disk), advisoryCount };
    if (!request.paths.length) return result;
    const skippedPaths = await job.settle(() => skippedPathsOf(request, projectOf(index, plan), commit, result));
    return { ...result, skippedPaths };
  };

  if (!fix) return report(snapshot, await draftsToReport(start, job), []);
  const trial = await fixAll(start, job);
  const { evaluation, fixed, remaining } = trial;
  const end = evaluation.project.snapshot;
  const changes = await job.settle(() =>
    end.changesSince(snapshot).map(({ path, from, before, after }) => ({
      path,
      from,
      before: source.asStored(from, before),
      after: source.asStored(from, after),
    })),
  );
  if (!changes.length) return report(snapshot, remaining, []);
  if (fix.dryRun)
    return {
      ...(await report(snapshot, await draftsToReport(start, job, trial), [])),
      changes,
      mask: maskFor(snapshot),
    };
  if (fix.restage && wouldLoseUnstaging(commit, changes, remaining, fix.maxWarnings))
    return runOnIndex({ ...request, fix: { ...fix, restage: false } }, commit);

  const indexFix = { snapshot, changes, fixed };
  const replayed = await replay(indexFix, (path) => disk.node(path), job);
  const onDisk = replayed.changes.filter(({ after }) => after);
  const unrepairedCopies = replayed.missed;
  if (fix.restage) {
    await writeEverywhere(request, commit, indexFix, onDisk, job);
    const nothingStaged = await wouldCommitNothing(repository);
    return { ...(await report(end, remaining, fixed)), unrepairedCopies, nothingStaged };
  }

  if (onDisk.length) await withScratch(repository, async (scratch) => writeWorkingTree(repository, onDisk, scratch));
  // What an earlier run repaired on disk waits to be staged as well.
  const waiting = changes.filter(
    ({ from, before }) => !before || (disk.content(from) && !unrepairedCopies.includes(from)),
  );
  const repaired = reaching(fixed, waiting);
  const outcome = await report(end, [...remaining, ...fixed.filter((draft) => !repaired.includes(draft))], repaired);
  return {
    ...(await report(snapshot, await draftsToReport(start, job, trial), reaching(fixed, onDisk))),
    unrepairedCopies,
    toStage: { ...(await stagingOf(repository, commit, waiting)), outcome },
  };
}

/** Git throws a temporary index away when the commit stops, and a path that left it would still be staged. */
function wouldLoseUnstaging(
  { staged }: Commit,
  changes: readonly FileChange[],
  remaining: readonly Draft[],
  maxWarnings = Infinity,
): boolean {
  const unstagedCount = changes.filter(({ after }) => !after).length;
  const leavesNothing = unstagedCount === changes.length && unstagedCount === staged.size;
  const stops =
    leavesNothing || remaining.length > maxWarnings || remaining.some(({ severity }) => severity === "error");
  return unstagedCount > 0 && stops && isIndexTemporary();
}

/** The drafts whose fixes are among the changes. */
function reaching(fixed: readonly Fixable[], changes: readonly FileChange[]): Fixable[] {
  const paths = new Set(changes.map(({ path }) => path));
  return fixed.filter(({ fix }) => fix.changes.flatMap(pathsOf).some((path) => paths.has(path)));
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
    const source = new CommitSource({ repository, disk: commit.disk, index: entries }, entries);
    const real = new Snapshot(source);
    const versionOf = (path: string): Node | undefined => source.asStored(path, real.node(path));
    await job.settle(() => indexFix.changes.map(({ from, path }) => [versionOf(from), versionOf(path)]));
    updates.unshift({ indexFile, entries, changes: (await replay(indexFix, versionOf, job)).changes });
  }
  await withScratch(repository, async (scratch) => {
    const ids = await writeBlobs(repository, updates, scratch);
    await assertIndexIsUnchanged(repository, own);
    writeWorkingTree(repository, onDisk, scratch);
    for (const update of updates) if (update.changes.length) await updateIndex(repository, update, ids);
  });
}

async function stagingOf(
  repository: Repository,
  { disk, index }: Commit,
  changes: readonly FileChange[],
): Promise<Omit<ToStage, "outcome">> {
  const hasOwnWork = ({ from, before, after }: FileChange): boolean => {
    const working = disk.content(from);
    return working !== undefined && ![before, after].some((node) => node && isSameText(node.content, working));
  };
  return {
    add: changes.filter((change) => !hasOwnWork(change)).flatMap(({ from, path }) => [...new Set([from, path])]),
    addInPart: changes.filter(hasOwnWork).map(({ path }) => path),
    modes: (await modesOnlyInIndex(repository, index, changes)).map(({ path }) => path),
  };
}
