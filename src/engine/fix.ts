// The fix loop: apply in memory, lint again, keep what is sound, repeat.

import { NO_FIX } from "../messages/no-fix.ts";
import { type Change, pathsOf } from "../snapshot/change.ts";
import { cached } from "../snapshot/memo.ts";
import { worseEquippedPaths } from "./effects.ts";
import type { Draft, Evaluation } from "./lint.ts";
import { withoutFix } from "./offer.ts";
import type { Plan } from "./plan.ts";
import { type Failure, type Fixable, judge, type Terms } from "./verdict.ts";

const MAX_PASSES = 20;

export interface FixJob extends Terms {
  /** The drafts that count, each with the fix that it may have. */
  select(evaluation: Evaluation): Promise<Draft[]>;
  wants(draft: Draft): boolean;
  /** Runs a pure computation until the snapshots have served all its reads. */
  settle<Result>(compute: () => Result): Promise<Result>;
}

interface FixResult {
  readonly evaluation: Evaluation;
  readonly fixed: readonly Fixable[];
  /** A fix that was tried and failed is gone from these, or is marked unsafe. */
  readonly remaining: readonly Draft[];
}

export async function fixAll(start: Evaluation, job: FixJob): Promise<FixResult> {
  // A subagent may pass through a state with the wrong tools, between two repairs. So only the end is judged.
  const risky = new Set<string>();
  for (;;) {
    const result = await runPasses(start, job, risky);
    const isChecked = result.fixed.length > 0 && !job.allowsUnsafe;
    const { snapshot } = result.evaluation.project;
    const judgeTools = (): string[] => worseEquippedPaths(start.project, start.project.on(snapshot));
    const paths = isChecked ? await job.settle(judgeTools) : [];
    if (paths.every((path) => risky.has(path))) return result;
    for (const path of paths) risky.add(path);
  }
}

async function runPasses(start: Evaluation, job: FixJob, risky: ReadonlySet<string>): Promise<FixResult> {
  const failures = new Map<string, Failure>();
  const keyOf = ({ id, fix }: Draft): string => id + JSON.stringify(fix?.changes);
  const inLightOfTrials = (draft: Draft): Draft => {
    const isRisky = draft.fixSetting !== "safe" && draft.fix?.changes.some(({ path }) => risky.has(path));
    return withFailure(
      draft,
      (failures.size ? failures.get(keyOf(draft)) : undefined) ?? (isRisky ? "unsafe" : undefined),
      job.plan,
    );
  };
  const isToBeFixed = (draft: Draft): draft is Fixable =>
    draft.fix !== undefined && (job.allowsUnsafe || draft.fix.safety === "safe") && job.wants(draft);

  const fixed: Fixable[] = [];
  let evaluation = start;
  let fixedAtFailure = Infinity;
  for (let pass = 0; ; pass++) {
    const remaining = (await job.select(evaluation)).map(inLightOfTrials);
    const wanted = pass < MAX_PASSES ? remaining.filter(isToBeFixed) : [];
    // Fixes that are judged by other terms get passes of their own: those that the config vouches for, and in the
    // hook those of warnings.
    const ordinary = preferring(wanted, ({ fixSetting }) => fixSetting !== "safe");
    const batch = withoutOverlaps(preferring(ordinary, ({ severity }) => !job.isHook || severity === "error"));
    if (!batch.length && pass < MAX_PASSES && fixed.length > fixedAtFailure) {
      // A fix that was dropped may be sound now that others have been made.
      failures.clear();
      fixedAtFailure = Infinity;
      continue;
    }
    if (!batch.length) return { evaluation, fixed, remaining };
    const { kept, after } = await sift(evaluation, batch, job, (draft, failure) => failures.set(keyOf(draft), failure));
    if (failures.size) fixedAtFailure = Math.min(fixedAtFailure, fixed.length);
    fixed.push(...kept);
    evaluation = after;
  }
}

function preferring(drafts: readonly Fixable[], isFirst: (draft: Fixable) => boolean): readonly Fixable[] {
  return drafts.some(isFirst) ? drafts.filter(isFirst) : drafts;
}

function withFailure(draft: Draft, failure: Failure | undefined, plan: Plan): Draft {
  if (!failure || !draft.fix) return draft;
  if (failure === "unsafe") return { ...draft, fix: { ...draft.fix, safety: "unsafe" } };
  return withoutFix(draft, NO_FIX.in(plan.language)[failure](), plan);
}

/** Tries all at once. Only if that goes wrong does it look for the fixes to drop, by halves. */
async function sift(
  before: Evaluation,
  batch: readonly Fixable[],
  job: FixJob,
  drop: (draft: Fixable, failure: Failure) => void,
): Promise<{ kept: Fixable[]; after: Evaluation }> {
  const kept: Fixable[] = [];
  let after = before;
  const attempt = async (part: readonly Fixable[]): Promise<void> => {
    if (!part.length) return;
    const verdict = await job.settle(() => judge(before, [...kept, ...part], job));
    if (verdict.kind === "sound") {
      kept.push(...part);
      after = verdict.after;
      return;
    }
    const blamed = new Set(verdict.culprits);
    const culprits = part.length === 1 ? part : part.filter((draft) => blamed.has(draft));
    for (const draft of culprits) drop(draft, verdict.kind);
    if (culprits.length) return attempt(part.length === 1 ? [] : part.filter((draft) => !blamed.has(draft)));
    await attempt(part.slice(0, part.length >> 1));
    await attempt(part.slice(part.length >> 1));
  };
  await attempt(batch);
  return { kept, after };
}

/** Errors go first. Two fixes may share a change, as when both add one line to .gitignore. */
function withoutOverlaps(drafts: readonly Fixable[]): Fixable[] {
  const taken = new Map<string, Change[]>();
  const isFree = (change: Change): boolean =>
    pathsOf(change).every((path) => !taken.get(path)?.some((other) => overlap(change, other)));
  return drafts
    .toSorted((a, b) => Number(b.severity === "error") - Number(a.severity === "error"))
    .filter(({ fix }) => {
      if (!fix.changes.every(isFree)) return false;
      for (const change of fix.changes) for (const path of pathsOf(change)) cached(taken, path, () => []).push(change);
      return true;
    });
}

function overlap(a: Change, b: Change): boolean {
  const touch =
    a.kind !== "edit" ||
    b.kind !== "edit" ||
    a.edits.some((x) => b.edits.some((y) => x.start <= y.end && y.start <= x.end));
  return touch && JSON.stringify(a) !== JSON.stringify(b);
}
