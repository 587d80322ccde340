// The fix loop: apply in memory, lint again, keep what is sound, repeat.

import { NO_FIX } from "../messages/no-fix.ts";
import { worseEquippedPaths } from "./effects.ts";
import type { Draft, Evaluation } from "./lint.ts";
import { withNote, withoutFix } from "./offer.ts";
import { withoutOverlaps } from "./overlaps.ts";
import type { Plan } from "./plan.ts";
import { type Failure, type Fixable, judge, type TrialOptions } from "./verdict.ts";

const MAX_PASSES = 20;
/** Per pass. Past this limit, safe fixes that fail together are all marked unsafe, so that a report cannot take minutes. */
const MAX_FAILED_TRIALS = 64;

export interface FixJob extends TrialOptions {
  /** Picks the drafts that this run reports, each with its fix if that may be offered. */
  select(evaluation: Evaluation): Promise<Draft[]>;
  wants(draft: Draft): boolean;
  /** Runs a pure computation until the snapshots have served all its reads. */
  settle<Result>(compute: () => Result): Promise<Result>;
}

interface FixResult {
  readonly evaluation: Evaluation;
  readonly fixed: readonly Fixable[];
  /** The drafts that are left. Where a fix was tried and failed, it is removed from its draft or marked unsafe. */
  readonly remaining: readonly Draft[];
  /** The drafts whose fix failed in some pass. Another fix may have resolved them since. */
  readonly refused: readonly Draft[];
}

/**
 * The drafts for a report that writes nothing. The safe fixes are tried just as `--fix` would try them, so those that it
 * would make, and no others, are called safe. Pass `trial` if this job has been run already. Without a safe fix, nothing
 * is tried.
 */
export async function draftsToReport(start: Evaluation, job: FixJob, trial?: FixResult): Promise<Draft[]> {
  const drafts = await job.select(start);
  const isSafe = ({ fix }: Draft): boolean => fix?.safety === "safe";
  if (!drafts.some(isSafe)) return drafts;
  const { fixed, remaining, refused } =
    trial && !job.allowsUnsafe ? trial : await fixAll(start, { ...job, allowsUnsafe: false });
  const fixedKeys = new Set(fixed.map(keyOf));
  const madeById = new Map(fixed.map((draft) => [draft.id, draft]));
  const unmade = [...refused.filter(({ id }) => !madeById.has(id)), ...remaining];
  const left = new Map(unmade.map((draft) => [draft.id, draft]));
  return drafts.map((draft) => {
    const outcome = left.get(draft.id);
    // One fix can make another safe: once the root has a CLAUDE.md that imports AGENTS.md, a package may get one too.
    const made = outcome || isSafe(draft) ? undefined : madeById.get(draft.id);
    if (made && draft.fix) return { ...draft, fix: { ...draft.fix, safety: "safe" }, help: made.help };
    if (!isSafe(draft) || !outcome || isSafe(outcome) || fixedKeys.has(keyOf(draft))) return draft;
    const fix = draft.fix && outcome.fix && { ...draft.fix, safety: outcome.fix.safety };
    return { ...draft, fix, help: outcome.help };
  });
}

function keyOf({ id, fix }: Draft): string {
  return id + JSON.stringify(fix?.changes);
}

export async function fixAll(start: Evaluation, job: FixJob): Promise<FixResult> {
  // Between two repairs a subagent may have the wrong tools, so its tools are checked only after the last pass. If they
  // are wrong then, the passes start over, with the fixes to that file marked unsafe.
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
  const withKnownFailure = (draft: Draft): Draft => {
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
  const refused: Draft[] = [];
  let evaluation = start;
  let fixedCountAtFirstFailure = Infinity;
  for (let pass = 0; ; pass++) {
    const remaining = (await job.select(evaluation)).map(withKnownFailure);
    const wanted = pass < MAX_PASSES ? remaining.filter(isToBeFixed) : [];
    // A batch is checked as a whole, so fixes that need other checks wait for a later pass: those that the config declares
    // safe (fewer checks), and in the hook those for warnings (more checks).
    const ordinary = preferring(wanted, ({ fixSetting }) => fixSetting !== "safe");
    const batch = withoutOverlaps(preferring(ordinary, ({ severity }) => !job.isHook || severity === "error"));
    if (!batch.length && pass < MAX_PASSES && fixed.length > fixedCountAtFirstFailure) {
      // A fix that was dropped may be sound now that others have been made.
      failures.clear();
      fixedCountAtFirstFailure = Infinity;
      continue;
    }
    if (!batch.length) return { evaluation, fixed, remaining, refused };
    const { kept, after } = await keepSoundFixes(evaluation, batch, job, (draft, failure) => {
      failures.set(keyOf(draft), failure);
      refused.push(withFailure(draft, failure, job.plan));
    });
    if (failures.size) fixedCountAtFirstFailure = Math.min(fixedCountAtFirstFailure, fixed.length);
    fixed.push(...kept);
    evaluation = after;
  }
}

function preferring(drafts: readonly Fixable[], isFirst: (draft: Fixable) => boolean): readonly Fixable[] {
  return drafts.some(isFirst) ? drafts.filter(isFirst) : drafts;
}

function withFailure(draft: Draft, failure: Failure | undefined, plan: Plan): Draft {
  if (!failure || !draft.fix) return draft;
  const say = NO_FIX.in(plan.language);
  if (failure === "ineffective" || failure === "harmful") return withoutFix(draft, say[failure](), plan);
  const unsafe: Draft = { ...draft, fix: { ...draft.fix, safety: "unsafe" } };
  return failure === "large" ? withNote(unsafe, say.large(), plan) : unsafe;
}

/** Tries the whole batch at once. If that fails, it bisects to find the fixes to drop. */
async function keepSoundFixes(
  before: Evaluation,
  batch: readonly Fixable[],
  job: FixJob,
  drop: (draft: Fixable, failure: Failure) => void,
): Promise<{ kept: Fixable[]; after: Evaluation }> {
  const kept: Fixable[] = [];
  let after = before;
  let failedTrials = 0;
  const attempt = async (part: readonly Fixable[]): Promise<void> => {
    if (!part.length) return;
    const verdict = await job.settle(() => judge(before, [...kept, ...part], job));
    if (verdict.kind === "sound") {
      kept.push(...part);
      after = verdict.after;
      return;
    }
    if (++failedTrials > MAX_FAILED_TRIALS && !job.allowsUnsafe && part.length > 1) {
      for (const draft of part) drop(draft, "unsafe");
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
