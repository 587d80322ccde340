// A run on the working tree that reports only what `HEAD` did not have, even in a file that has changed.
import { type Draft, lintSnapshot } from "../engine/lint.ts";
import type { Revision } from "../engine/plan.ts";
import type { LintResult } from "../engine/result.ts";
import type { Uncommitted } from "../git/uncommitted.ts";
import type { WorkingSource } from "../git/working-source.ts";
import { groupBy } from "../model/group-by.ts";
import type { Snapshot } from "../snapshot/snapshot.ts";
import { resultOf } from "./outcome.ts";
import { jobFor, type Request } from "./request.ts";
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
          without(drafts, lintSnapshot(revision.base().withNodes(ignored), request.plan).drafts, revision.renames()),
        )
      : [];
  const job = jobFor({ ...request, plan }, onlyNew, false);
  const remaining = await job.select(await job.settle(() => lintSnapshot(snapshot, plan)));
  return resultOf(plan, remaining, [], source.surroundings.disk);
}

/** An old fault stays old when its file is renamed. Where a file has gained a like fault, the text tells them apart. */
function without(drafts: readonly Draft[], old: readonly Draft[], renames: ReturnType<Revision["renames"]>): Draft[] {
  const idNow = ({ id, path }: Draft): string => id.replaceAll(`\0${path}`, () => `\0${renames.get(path)?.to ?? path}`);
  const earlier = new Map(groupBy(old, idNow).map((alike) => [idNow(alike[0]), alike]));
  const textOf = ({ snapshot, path, span }: Draft): string | undefined =>
    span && snapshot.read(path)?.content.text.slice(span.start, span.end);
  return groupBy(drafts, ({ id }) => id).flatMap((alike) => {
    const before = earlier.get(alike[0].id) ?? [];
    if (alike.length <= before.length) return [];
    const texts = new Set(before.map(textOf));
    const unseen = alike.filter((draft) => !texts.has(textOf(draft)));
    return unseen.length ? unseen : alike.slice(before.length);
  });
}
