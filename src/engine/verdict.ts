// Judges a batch of fixes by linting the result.

import { isCredential } from "../agents/credentials.ts";
import type { Fix } from "../agents/model.ts";
import { pathsOf } from "../snapshot/change.ts";
import { type Evaluation, type Issue, lintSnapshot } from "./lint.ts";
import type { Plan } from "./plan.ts";
import { projectOf } from "./project.ts";
import { reachesFurther, reachOf } from "./reach.ts";

export type Fixable = Issue & { readonly fix: Fix };

export type Verdict =
  | { readonly kind: "sound"; readonly after: Evaluation }
  /** These left their findings as they were. */
  | { readonly kind: "idle"; readonly culprits: readonly Fixable[] }
  | { readonly kind: "harmful" }
  /** It works, but takes a file from an agent. */
  | { readonly kind: "unsafe" };

export function judge(before: Evaluation, batch: readonly Fixable[], plan: Plan, allowsUnsafe: boolean): Verdict {
  const { snapshot } = before.project;
  const changes = [
    ...new Map(batch.flatMap(({ fix }) => fix.changes).map((change) => [JSON.stringify(change), change])).values(),
  ];
  const after = lintSnapshot(snapshot.with(changes), plan);

  const [countsBefore, countsAfter] = [countsOf(before), countsOf(after)];
  const isIdle = ({ id, fix }: Fixable): boolean =>
    fix.partial
      ? after.issues.some((issue) => issue.id === id && issue.fix)
      : (countsAfter.get(id) ?? 0) >= (countsBefore.get(id) ?? 0);
  const culprits = batch.filter(isIdle);
  if (culprits.length) return { kind: "idle", culprits };

  // A file that only leaves the index stays on disk, where the agents read it.
  const onDisk = changes.filter(({ kind }) => kind !== "unstage");
  const reachBefore = reachOf(before.project);
  const reachAfter = reachOf(onDisk.length === changes.length ? after.project : projectOf(snapshot.with(onDisk), plan));
  const touched = new Set(changes.flatMap(pathsOf));
  const isOpenedUp = (path: string): boolean =>
    reachesFurther(path, reachAfter, reachBefore) ||
    (touched.has(path) && !reachBefore.has(path) && snapshot.entry(path) !== undefined);
  const isUncovered = ({ rule, path, related = [] }: Issue): boolean =>
    rule !== "no-credential-import" && [path, ...related.map((other) => other.path)].some(isOpenedUp);
  const isCaused = (issue: Issue): boolean =>
    !countsBefore.has(issue.id) &&
    (issue.severity === "error" || issue.rule === "no-credential-import") &&
    !isUncovered(issue);
  const leaksCredential = [...reachAfter.keys()].some(
    (path) => isCredential(path) && reachesFurther(path, reachAfter, reachBefore),
  );
  if (leaksCredential || after.issues.some(isCaused)) return { kind: "harmful" };

  const mayLose = allowsUnsafe || batch.every(({ fixSetting }) => fixSetting === "safe");
  const loses = !mayLose && [...reachBefore.keys()].some((path) => reachesFurther(path, reachBefore, reachAfter));
  return loses ? { kind: "unsafe" } : { kind: "sound", after };
}

function countsOf({ issues }: Evaluation): Map<string, number> {
  const counts = new Map<string, number>();
  for (const { id } of issues) counts.set(id, (counts.get(id) ?? 0) + 1);
  return counts;
}
