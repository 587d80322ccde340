// A run on the working tree.
import { fixAll } from "../engine/fix.ts";
import { lintSnapshot } from "../engine/lint.ts";
import type { LintResult } from "../engine/result.ts";
import { withScratch } from "../git/scratch.ts";
import type { WorkingSource } from "../git/working-source.ts";
import { assertIndexIsFree, assertIndexIsUnchanged, modesOnlyInIndex, updateIndex } from "../git/write-index.ts";
import { writeWorkingTree } from "../git/write-working.ts";
import { type FileChange, Snapshot } from "../snapshot/snapshot.ts";
import { resultOf, tallyOf } from "./outcome.ts";
import { jobFor, type Request } from "./request.ts";
import { withinRevision } from "./scope.ts";

export async function runOnWorkingTree(request: Request, source: WorkingSource): Promise<LintResult> {
  const { plan, fix } = request;
  const { disk } = source.surroundings;
  const snapshot = new Snapshot(source);
  const job = jobFor(request, withinRevision(request), false);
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
