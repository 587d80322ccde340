// A run on the working tree that reports only what `HEAD` did not have, even in a file that has changed.
import { draftsToReport } from "../../engine/fix.ts";
import { type Draft, lintSnapshot } from "../../engine/lint.ts";
import type { LintResult } from "../../engine/result.ts";
import type { Uncommitted } from "../../git/run-git-now.ts";
import type { WorkingSource } from "../../git/working-source.ts";
import type { Snapshot } from "../../snapshot/snapshot.ts";
import { withoutOld } from "./old-findings.ts";
import { jobFor, type Request, resultOf } from "./request.ts";
import { uncommittedRevision } from "./revision.ts";
import { settle } from "./settle.ts";

export async function runOnEdits(
  request: Request,
  source: WorkingSource,
  snapshot: Snapshot,
  uncommitted: Uncommitted,
): Promise<LintResult> {
  const revision = uncommittedRevision(source, uncommitted);
  const plan = { ...request.plan, revision };
  // What git ignores is in no commit, so it counts as having been there all along.
  const ignored = source.ignored.map((path) => [path, snapshot.node(path)] as const);
  const onlyNew = async (drafts: readonly Draft[]): Promise<Draft[]> =>
    drafts.length
      ? settle(request.repository, () =>
          withoutOld(drafts, lintSnapshot(revision.base().withNodes(ignored), request.plan).drafts, revision),
        )
      : [];
  const job = jobFor({ ...request, plan }, onlyNew, false);
  const remaining = await draftsToReport(await job.settle(() => lintSnapshot(snapshot, plan)), job);
  return resultOf(plan, remaining, [], source.checkout.disk);
}
