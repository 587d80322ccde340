// A run on the working tree.
import { fixAll } from "../engine/fix.ts";
import { lintSnapshot } from "../engine/lint.ts";
import type { LintResult } from "../engine/result.ts";
import { readChanges } from "../git/entries.ts";
import { mergeBase } from "../git/merge-base.ts";
import { withScratch } from "../git/scratch.ts";
import type { WorkingSource } from "../git/working-source.ts";
import { assertIndexIsFree, assertIndexIsUnchanged, modesOnlyInIndex, updateIndex } from "../git/write-index.ts";
import { writeWorkingTree } from "../git/write-working.ts";
import { type FileChange, Snapshot } from "../snapshot/snapshot.ts";
import { resultOf, tallyOf } from "./outcome.ts";
import { jobFor, type Request } from "./request.ts";
import { type Scope, sinceCommit } from "./scope.ts";

export async function runOnWorkingTree(request: Request, source: WorkingSource, since?: string): Promise<LintResult> {
  const { plan, fix } = request;
  const { disk } = source.surroundings;
  const snapshot = new Snapshot(source);
  const scope: Scope =
    since === undefined ? async (issues) => [...issues] : await branchScope(request, source, snapshot, since);
  const job = jobFor(request, scope, false);
  const start = await job.settle(() => lintSnapshot(snapshot, plan));
  if (!fix) return { ...resultOf(plan, await job.select(start), [], disk), tally: tallyOf(start.project, disk) };

  const { evaluation, fixed, remaining } = await fixAll(start, job);
  const changes = evaluation.project.snapshot.changesSince(snapshot);
  if (fix.dryRun) return { ...resultOf(plan, await job.select(start), [], disk), changes };
  if (changes.length) await write(source, changes);
  return { ...resultOf(plan, remaining, fixed, disk), tally: tallyOf(evaluation.project, disk) };
}

async function write({ surroundings }: WorkingSource, changes: readonly FileChange[]): Promise<void> {
  const { repository, index: entries } = surroundings;
  const modes = { entries, changes: await modesOnlyInIndex(repository, entries, changes) };
  if (modes.changes.length) {
    assertIndexIsFree(repository);
    await assertIndexIsUnchanged(repository, modes);
    await updateIndex(repository, modes, new Map());
  }
  await withScratch(repository, async (scratch) => writeWorkingTree(repository, changes, scratch));
}

async function branchScope(
  { repository, plan }: Request,
  source: WorkingSource,
  snapshot: Snapshot,
  ref: string,
): Promise<Scope> {
  const commit = await mergeBase(repository, ref);
  const changes = await readChanges(repository, { staged: false, commit });
  const scope = sinceCommit(source.surroundings, plan, commit, {
    has: (path) => changes.has(path) || source.untracked.has(path),
  });
  // A file that git ignores is no part of the branch.
  return (issues) => scope(issues.filter(({ path }) => !snapshot.entry(path)?.ignored));
}
