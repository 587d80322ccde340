// Judges a batch of fixes by linting the result.

import { isCredential } from "../loading/credentials.ts";
import type { Fix } from "../model/report.ts";
import { pathsOf } from "../snapshot/change.ts";
import { cached } from "../snapshot/memo.ts";
import { type Evaluation, type Issue, lintProject } from "./lint.ts";
import type { Plan } from "./plan.ts";
import { reachesFurther, reachOf, toolFieldsOf } from "./reach.ts";

export type Fixable = Issue & { readonly fix: Fix };

/** "idle" leaves its finding as it was. "harmful" causes an error. "unsafe" works, but takes a file from an agent. */
export type Failure = "idle" | "harmful" | "unsafe";

export type Verdict =
  | { readonly kind: "sound"; readonly after: Evaluation }
  /** `culprits` is empty if the fixes must be tried apart to tell. */
  | { readonly kind: Failure; readonly culprits: readonly Fixable[] };

/** Up to this many fixes, trying them by halves is quick, and it is exact. */
const MAX_TO_TRY_APART = 16;

export function judge(before: Evaluation, batch: readonly Fixable[], plan: Plan, allowsUnsafe: boolean): Verdict {
  const { snapshot } = before.project;
  const changes = [
    ...new Map(batch.flatMap(({ fix }) => fix.changes).map((change) => [JSON.stringify(change), change])).values(),
  ];
  const after = lintProject(before.project.with(changes), plan);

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
  const reachAfter = reachOf(onDisk.length === changes.length ? after.project : before.project.with(onDisk));
  const touched = new Set(changes.flatMap(pathsOf));
  const isOpenedUp = (path: string): boolean =>
    reachesFurther(path, reachAfter, reachBefore) ||
    reachesFurther(path, toolFieldsOf(after.project), toolFieldsOf(before.project)) ||
    (touched.has(path) && !reachBefore.has(path) && snapshot.entry(path) !== undefined);
  const isVeto = ({ rule }: Issue): boolean =>
    plan.rules.some((planned) => planned.rule.name === rule && planned.rule.vetoesFixes);
  const isCaused = (issue: Issue): boolean =>
    !countsBefore.has(issue.id) &&
    (isVeto(issue) || (issue.severity === "error" && !involvedIn(issue).some(isOpenedUp)));
  const harmed = [
    ...after.issues.filter(isCaused).flatMap(involvedIn),
    ...[...reachAfter.keys()].filter((path) => isCredential(path) && reachesFurther(path, reachAfter, reachBefore)),
  ];
  if (harmed.length) return { kind: "harmful", culprits: blame(batch, harmed) };

  const mayLose = allowsUnsafe || batch.every(({ fixSetting }) => fixSetting === "safe");
  const lost = mayLose ? [] : [...reachBefore.keys()].filter((path) => reachesFurther(path, reachBefore, reachAfter));
  return lost.length ? { kind: "unsafe", culprits: blame(batch, lost) } : { kind: "sound", after };
}

function involvedIn({ path, related = [] }: Issue): string[] {
  return [path, ...related.map((other) => other.path)];
}

/** In a large batch, a fix that alone has to do with a damaged file is taken to be what damaged it. */
function blame(batch: readonly Fixable[], damaged: readonly string[]): Fixable[] {
  if (batch.length <= MAX_TO_TRY_APART) return [];
  const byPath = new Map<string, Set<Fixable>>();
  for (const issue of batch) {
    for (const path of [...involvedIn(issue), ...issue.fix.changes.flatMap(pathsOf)])
      cached(byPath, path, () => new Set<Fixable>()).add(issue);
  }
  return damaged.flatMap((path) => (byPath.get(path)?.size === 1 ? [...(byPath.get(path) ?? [])] : []));
}

function countsOf({ issues }: Evaluation): Map<string, number> {
  const counts = new Map<string, number>();
  for (const { id } of issues) counts.set(id, (counts.get(id) ?? 0) + 1);
  return counts;
}
