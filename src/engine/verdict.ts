// Judges a batch of fixes by linting the result, and by comparing what each agent is given.
import { isCredential } from "../loading/credentials.ts";
import type { Fix } from "../model/report.ts";
import { pathsOf } from "../snapshot/change.ts";
import { cached, once } from "../snapshot/memo.ts";
import { arrivingPaths, type Effect, effectsOf, isSideEffect } from "./effects.ts";
import { type Draft, type Evaluation, lintProject } from "./lint.ts";
import type { Plan } from "./plan.ts";
import { changesMoreThanNamed } from "./text-guard.ts";

export type Fixable = Draft & { readonly fix: Fix };

/** "idle" leaves its finding as it was. "harmful" causes an error. "unsafe" works, but changes more than its finding names. */
export type Failure = "idle" | "harmful" | "unsafe";

export type Verdict =
  | { readonly kind: "sound"; readonly after: Evaluation }
  /** `culprits` is empty if the fixes must be tried apart to tell. */
  | { readonly kind: Failure; readonly culprits: readonly Fixable[] };

/** Up to this many fixes, trying them by halves is quick, and it is exact. */
const MAX_TO_TRY_APART = 16;

export interface Terms {
  readonly plan: Plan;
  readonly allowsUnsafe: boolean;
  /** An error would block the commit, so a mere warning's fix may not even uncover one. */
  readonly isHook?: boolean;
}

export function judge(before: Evaluation, batch: readonly Fixable[], terms: Terms): Verdict {
  const { plan, allowsUnsafe } = terms;
  const mustBeSafe = !allowsUnsafe && batch.some(({ fixSetting }) => fixSetting !== "safe");
  const overreaching = mustBeSafe ? batch.filter((draft) => overreaches(draft, plan)) : [];
  if (overreaching.length) return { kind: "unsafe", culprits: overreaching };

  const changes = [
    ...new Map(batch.flatMap(({ fix }) => fix.changes).map((change) => [JSON.stringify(change), change])).values(),
  ];
  const after = lintProject(before.project.with(changes), plan);
  const idle = idleFixes(batch, before, after);
  if (idle.length) return { kind: "idle", culprits: idle };

  // A file that only leaves the index stays on disk, where the agents read it.
  const onDisk = changes.filter(({ kind }) => kind !== "unstage");
  const effects = effectsOf(
    before.project,
    onDisk.length < changes.length ? before.project.with(onDisk) : after.project,
  );
  const harmed = [
    ...causedErrors(batch, before, after, effects, terms).flatMap(involvedIn),
    ...effects.flatMap(({ change, path }) => (change === "gained" && isCredential(path) ? [path] : [])),
  ];
  if (harmed.length) return { kind: "harmful", culprits: blame(batch, harmed) };

  const named = new Set(batch.flatMap(involvedIn));
  const disturbed = mustBeSafe ? effects.filter((effect) => isSideEffect(effect, (path) => named.has(path))) : [];
  const paths = disturbed.map(({ path }) => path);
  return paths.length ? { kind: "unsafe", culprits: blame(batch, paths) } : { kind: "sound", after };
}

/** A plugin's finding need not point at what its fix edits, so its author answers for the text. */
function overreaches({ rule, path, span, fix, snapshot }: Fixable, plan: Plan): boolean {
  if (plan.rules.some((planned) => planned.rule.name === rule && planned.plugin)) return false;
  return fix.changes.some((change) => {
    const text = change.kind === "edit" ? snapshot.read(change.path)?.content.text : undefined;
    const named = change.path === path ? span : undefined;
    return change.kind === "edit" && text !== undefined && changesMoreThanNamed(text, change.edits, named);
  });
}

function idleFixes(batch: readonly Fixable[], before: Evaluation, after: Evaluation): Fixable[] {
  const [countsBefore, countsAfter] = [countsOf(before), countsOf(after)];
  return batch.filter(({ id, fix }) =>
    fix.partial
      ? after.drafts.some((draft) => draft.id === id && draft.fix)
      : (countsAfter.get(id) ?? 0) >= (countsBefore.get(id) ?? 0),
  );
}

/** An error in text that the fixes have let an agent read was there all along: it is uncovered, not caused. */
function causedErrors(
  batch: readonly Fixable[],
  before: Evaluation,
  after: Evaluation,
  effects: readonly Effect[],
  { plan, isHook }: Terms,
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
  const isNextLayer = ({ rule, path, fix }: Draft): boolean =>
    batch.some(
      (fixed) => fixed.path === path && (fixed.rule === rule || (fixed.severity === "error" && fix?.safety === "safe")),
    );
  const mayUncover = !isHook || batch.some(({ severity }) => severity === "error");
  const isUncovered = (draft: Draft): boolean =>
    mayUncover && (isNextLayer(draft) || involvedIn(draft).some(isOpenedUp));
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

/** In a large batch, a fix that alone has to do with a damaged file is taken to be what damaged it. */
function blame(batch: readonly Fixable[], damaged: readonly string[]): Fixable[] {
  if (batch.length <= MAX_TO_TRY_APART) return [];
  const byPath = new Map<string, Set<Fixable>>();
  for (const draft of batch) {
    for (const path of [...involvedIn(draft), ...draft.fix.changes.flatMap(pathsOf)])
      cached(byPath, path, () => new Set<Fixable>()).add(draft);
  }
  return damaged.flatMap((path) => (byPath.get(path)?.size === 1 ? [...(byPath.get(path) ?? [])] : []));
}

function countsOf({ drafts }: Evaluation): Map<string, number> {
  const counts = new Map<string, number>();
  for (const { id } of drafts) counts.set(id, (counts.get(id) ?? 0) + 1);
  return counts;
}
