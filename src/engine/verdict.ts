// Judges a batch of fixes by linting the result, and by comparing what each agent is given.

import { cached, groupBy, once } from "../collections.ts";
import { isCredential } from "../loading/credentials.ts";
import type { Fix } from "../model/report.ts";
import { type Change, pathsOf } from "../snapshot/change.ts";
import type { Snapshot } from "../snapshot/snapshot.ts";
import { arrivingPaths, type Effect, effectsOf, effectsOnOtherAgents, isSideEffect, largeGains } from "./effects.ts";
import { type Draft, type Evaluation, lintProject } from "./lint.ts";
import type { Plan } from "./plan.ts";
import { changesMoreThanNamed, changesOtherField, isSettingsFile, losesOtherValue } from "./text-guard.ts";

export type Fixable = Draft & { readonly fix: Fix };

/**
 * "ineffective" leaves its finding, and "harmful" causes an error: both are dropped. The others work, but only as
 * unsafe fixes: "unsafe" changes more than its finding names, and "large" gives an agent a lot of new text.
 */
export type Failure = "ineffective" | "harmful" | "unsafe" | "large";

type Verdict =
  | { readonly kind: "sound"; readonly after: Evaluation }
  /** `culprits` is empty if the fixes must be tried apart to tell. */
  | { readonly kind: Failure; readonly culprits: readonly Fixable[] };

/** For a batch of up to this many fixes, bisecting is quick, and finds the culprit exactly. */
const MAX_TO_TRY_APART = 16;

export interface TrialOptions {
  readonly plan: Plan;
  readonly allowsUnsafe: boolean;
  /** In the hook an error blocks the commit, so the fix for a warning may not even uncover an existing error. */
  readonly isHook?: boolean;
}

export function judge(before: Evaluation, batch: readonly Fixable[], options: TrialOptions): Verdict {
  const { plan, allowsUnsafe } = options;
  const mustBeSafe = !allowsUnsafe && batch.some(({ fixSetting }) => fixSetting !== "safe");
  // A plugin's finding need not point at what its fix edits, so these checks apply only to built-in fixes.
  const guarded = mustBeSafe ? batch.filter(({ isOfPlugin }) => !isOfPlugin) : [];
  const overreaching = guarded.filter(overreaches);
  if (overreaching.length) return { kind: "unsafe", culprits: overreaching };
  const damaged = pathsLosingValues(guarded, before.project.snapshot);
  if (damaged.length) return { kind: "unsafe", culprits: blame(batch, damaged) };

  const changes = changesOf(batch);
  const after = lintProject(before.project.with(changes), plan);
  const ineffective = ineffectiveFixes(batch, before, after);
  if (ineffective.length) return { kind: "ineffective", culprits: ineffective };

  // A file that only leaves the index stays on disk, where the agents read it.
  const onDisk = changes.filter(({ kind }) => kind !== "unstage");
  const effects = effectsOf(
    before.project,
    onDisk.length < changes.length ? before.project.with(onDisk) : after.project,
  );
  const harmed = [
    ...causedErrors(batch, before, after, effects, options).flatMap(involvedIn),
    ...effects.flatMap(({ change, path }) => (change === "gained" && isCredential(path) ? [path] : [])),
  ];
  if (harmed.length) return { kind: "harmful", culprits: blame(batch, harmed) };

  // A fix that follows a rename adds no new text: the agent had that file before it was moved.
  const adding = guarded.filter(({ fix }) => fix.proof === "asked-for" || fix.proof === "same-meaning");
  const large = adding.length ? largeGains(effects, maxGrowthOf(plan)) : new Set<string>();
  const tooLarge = adding.flatMap(pathsTouchedBy).filter((path) => large.has(path));
  if (tooLarge.length) return { kind: "large", culprits: blame(batch, tooLarge) };

  const named = new Set(batch.flatMap(involvedIn));
  const corrected = guarded.flatMap(({ fix }) => (fix.proof === "same-meaning" ? fix.changes.flatMap(pathsOf) : []));
  const checked = mustBeSafe ? [...effects, ...effectsOnOtherAgents(before.project, after.project, corrected)] : [];
  const disturbed = checked.filter((effect) => isSideEffect(effect, (path) => named.has(path)));
  const paths = disturbed.map(({ path }) => path);
  return paths.length ? { kind: "unsafe", culprits: blame(batch, paths) } : { kind: "sound", after };
}

/** Two fixes may share a change, as when both add one line to .gitignore. */
function changesOf(batch: readonly Fixable[]): Change[] {
  const changes = batch.flatMap(({ fix }) => fix.changes);
  return [...new Map(changes.map((change) => [JSON.stringify(change), change])).values()];
}

/** Each file is parsed once with all of its edits, so that many fixes in one file stay cheap. */
function pathsLosingValues(batch: readonly Fixable[], snapshot: Snapshot): string[] {
  const edited = changesOf(batch).flatMap((change) =>
    change.kind === "edit" && isSettingsFile(change.path) ? [change] : [],
  );
  return groupBy(edited, ({ path }) => path).flatMap((changes) => {
    const { path } = changes[0];
    const edits = changes.flatMap((change) => change.edits);
    const places = batch.flatMap((draft) => [draft, ...(draft.related ?? [])]);
    const named = places.flatMap((place) => (place.path === path && place.span ? [place.span] : []));
    return losesOtherValue(path, snapshot.read(path)?.content.text ?? "", edits, named) ? [path] : [];
  });
}

function overreaches({ path, span, fix, snapshot }: Fixable): boolean {
  return fix.changes.some((change) => {
    const text = change.kind === "edit" ? snapshot.read(change.path)?.content.text : undefined;
    const named = change.path === path ? span : undefined;
    if (change.kind !== "edit" || text === undefined) return false;
    // A fix that follows a rename cannot lose a line. Skip that check, as one line may hold thousands of references.
    if (fix.proof === "followed") return changesOtherField(text, change.edits, named);
    return changesMoreThanNamed(text, change.edits, named);
  });
}

function ineffectiveFixes(batch: readonly Fixable[], before: Evaluation, after: Evaluation): Fixable[] {
  const countsBefore = countsOf(before);
  const countsAfter = countsOf(after);
  return batch.filter(({ id, fix }) =>
    fix.partial
      ? after.drafts.some((draft) => draft.id === id && draft.fix)
      : (countsAfter.get(id) ?? 0) >= (countsBefore.get(id) ?? 0),
  );
}

/** The new errors that the fixes cause. One in a file that they make readable is only uncovered: it was there all along. */
function causedErrors(
  batch: readonly Fixable[],
  before: Evaluation,
  after: Evaluation,
  effects: readonly Effect[],
  { plan, isHook }: TrialOptions,
): Draft[] {
  const { snapshot } = before.project;
  const touched = new Set(batch.flatMap(({ fix }) => fix.changes.flatMap(pathsOf)));
  const opened = new Set(
    effects.flatMap(({ change, after, path }) =>
      change === "gained" || (after && after.kind !== "instructions") ? [path] : [],
    ),
  );
  const arriving = once(() => arrivingPaths(before.project));
  const isOpenedUp = (path: string): boolean =>
    opened.has(path) || (touched.has(path) && snapshot.entry(path) !== undefined && !arriving().has(path));
  // A file may have several mistakes, of which a parser shows only the first.
  const isNextMistake = ({ rule, path, fix }: Draft): boolean =>
    batch.some(
      (fixed) => fixed.path === path && (fixed.rule === rule || (fixed.severity === "error" && fix?.safety === "safe")),
    );
  const mayUncover = !isHook || batch.some(({ severity }) => severity === "error");
  const isUncovered = (draft: Draft): boolean =>
    mayUncover && (isNextMistake(draft) || involvedIn(draft).some(isOpenedUp));
  const isVeto = ({ rule }: Draft): boolean =>
    plan.rules.some((planned) => planned.rule.name === rule && planned.rule.vetoesFixes);
  const known = new Set([...before.drafts, ...before.superseded].map(({ id }) => id));
  return after.drafts.filter(
    (draft) => !known.has(draft.id) && (isVeto(draft) || (draft.severity === "error" && !isUncovered(draft))),
  );
}

export function involvedIn({ path, related = [] }: Draft): string[] {
  return [path, ...related.map((other) => other.path)];
}

function pathsTouchedBy(draft: Fixable): string[] {
  return [...involvedIn(draft), ...draft.fix.changes.flatMap(pathsOf)];
}

/** The most tokens that a safe fix may add: the `maxGrowth` option of context-size, even if that rule is off. */
function maxGrowthOf({ rules }: Plan): number {
  const options: { maxGrowth?: number } = rules.find(({ rule }) => rule.name === "context-size")?.base.options ?? {};
  return options.maxGrowth ?? Infinity;
}

/**
 * Blames a fix if it is the only one that involves a damaged file. In a small batch it must also change that file. If none
 * is blamed the caller bisects, which is exact but takes a lint for each half.
 */
function blame(batch: readonly Fixable[], damaged: readonly string[]): Fixable[] {
  const byPath = new Map<string, Set<Fixable>>();
  for (const draft of batch) {
    for (const path of pathsTouchedBy(draft)) cached(byPath, path, () => new Set<Fixable>()).add(draft);
  }
  return damaged.flatMap((path) => {
    const [only, other] = byPath.get(path) ?? [];
    if (!only || other) return [];
    return batch.length > MAX_TO_TRY_APART || only.fix.changes.flatMap(pathsOf).includes(path) ? [only] : [];
  });
}

function countsOf({ drafts }: Evaluation): Map<string, number> {
  const counts = new Map<string, number>();
  for (const { id } of drafts) counts.set(id, (counts.get(id) ?? 0) + 1);
  return counts;
}
