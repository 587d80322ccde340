// A run on the working tree.
import { maskFor } from "../../analyses/secrets/mask.ts";
import { draftsToReport, fixAll } from "../../engine/fix.ts";
import { type Draft, lintSnapshot } from "../../engine/lint.ts";
import type { LintResult } from "../../engine/result.ts";
import { involvedIn } from "../../engine/verdict.ts";
import { LintInstructionsError } from "../../errors.ts";
import { writeResumably } from "../../git/unfinished.ts";
import type { WorkingSource } from "../../git/working-source.ts";
import { assertIndexIsFree, assertIndexIsUnchanged, modesOnlyInIndex, updateIndex } from "../../git/write-index.ts";
import { type FileChange, Snapshot } from "../../snapshot/snapshot.ts";
import { withClosing } from "./closing.ts";
import { jobFor, type Request, resultOf } from "./request.ts";
import { withinRevision } from "./scope.ts";

/** `directory` is where the run was started. */
export async function runOnWorkingTree(
  request: Request,
  source: WorkingSource,
  snapshot: Snapshot,
  directory: string,
): Promise<LintResult> {
  const { plan, fix } = request;
  const { disk } = source.checkout;
  const job = jobFor(request, withinRevision(request), false);
  const report = (end: Snapshot, remaining: readonly Draft[], fixed: readonly Draft[]): Promise<LintResult> =>
    job.settle(() => withClosing(resultOf(plan, remaining, fixed, disk), request, source, end, directory));
  const start = await job.settle(() => lintSnapshot(snapshot, plan));
  if (!fix) return report(snapshot, await draftsToReport(start, job), []);

  const trial = await fixAll(start, job);
  const { evaluation, fixed, remaining } = trial;
  const changes = evaluation.project.snapshot.changesSince(snapshot);
  if (fix.dryRun)
    return { ...resultOf(plan, await draftsToReport(start, job, trial), [], disk), changes, mask: maskFor(snapshot) };
  assertRestsOnSavedText(snapshot.changesSince(new Snapshot(source)), changes, fixed);
  if (changes.length) await write(source, changes);
  return report(evaluation.project.snapshot, remaining, fixed);
}

/** A fix must not replace a file whose text it has not seen, nor lead to one that is only in an editor. */
function assertRestsOnSavedText(
  unsaved: readonly FileChange[],
  changes: readonly FileChange[],
  fixed: readonly Draft[],
): void {
  const needed = unsaved.find(
    ({ path, before }) =>
      changes.some(({ from }) => from === path) || (!before && fixed.flatMap(involvedIn).includes(path)),
  );
  if (needed)
    throw new LintInstructionsError(`${needed.path} has unsaved text, so the files were left alone. Save it first.`);
}

async function write({ checkout }: WorkingSource, changes: readonly FileChange[]): Promise<void> {
  const { repository, index: entries } = checkout;
  const modes = { entries, changes: await modesOnlyInIndex(repository, entries, changes) };
  if (modes.changes.length) {
    assertIndexIsFree(repository);
    await assertIndexIsUnchanged(repository, modes);
    await updateIndex(repository, modes, new Map());
  }
  await writeResumably(repository, changes);
}
