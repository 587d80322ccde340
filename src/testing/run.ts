// Lints and fixes a repository in memory, through the same engine as a real run.

import type { Config } from "../config/config.ts";
import { byPlace, type Finding, findingOf } from "../engine/finding.ts";
import { draftsToReport, type FixJob, fixAll } from "../engine/fix.ts";
import { lintSnapshot } from "../engine/lint.ts";
import { offer } from "../engine/offer.ts";
import type { Plan } from "../engine/plan.ts";
import type { Example, Rule } from "../engine/rule.ts";
import { planFor } from "../session/core.ts";
import type { Node } from "../snapshot/snapshot.ts";
import { type GitState, type Renames, revisionOf, snapshotOf } from "./memory.ts";

export interface RunOptions extends GitState {
  readonly config?: Config;
  /** A plugin's rules, to run beside the built-in ones. */
  readonly rules?: readonly Rule[];
  /** The files before the change, for a rule that looks at `project.diff`. */
  readonly base?: Example;
  /** What git would find. By default, each file that stands unchanged under a new path. */
  readonly renames?: Renames;
}

/** Each file that differs afterwards, and null for one that is gone. */
export type Changed = Readonly<Record<string, Example[string] | null>>;

export interface Fixed {
  readonly changed: Changed;
  /** The whole result. */
  readonly files: Example;
  readonly fixed: readonly Finding[];
  readonly findings: readonly Finding[];
}

async function planOf(files: Example, options: RunOptions): Promise<Plan> {
  const { config = {}, rules, base } = options;
  const plan = await planFor({ value: config, name: "config", file: "/repo/config" }, {}, rules);
  return { ...plan, revision: base && revisionOf(base, files, options) };
}

function jobOf(plan: Plan, allowsUnsafe: boolean): FixJob {
  return {
    plan,
    allowsUnsafe,
    wants: () => true,
    settle: async (compute) => compute(),
    select: async ({ drafts }) => drafts.map((draft) => offer(draft, plan, false)),
  };
}

export async function lintFiles(files: Example, options: RunOptions = {}): Promise<Finding[]> {
  const plan = await planOf(files, options);
  const drafts = await draftsToReport(lintSnapshot(snapshotOf(files, options), plan), jobOf(plan, false));
  return drafts.map(findingOf).sort(byPlace);
}

export async function fixFiles(
  files: Example,
  options: RunOptions & { readonly unsafe?: boolean } = {},
): Promise<Fixed> {
  const plan = await planOf(files, options);
  const snapshot = snapshotOf(files, options);
  const { evaluation, fixed, remaining } = await fixAll(
    lintSnapshot(snapshot, plan),
    jobOf(plan, options.unsafe ?? false),
  );
  const changes = evaluation.project.snapshot.changesSince(snapshot);
  const changed: Changed = Object.fromEntries([
    ...changes.map(({ from }) => [from, null]),
    ...changes.flatMap(({ path, after }) => (after ? [[path, fileOf(after)]] : [])),
  ]);
  const left = Object.entries({ ...files, ...changed }).flatMap(([path, file]) =>
    file === null ? [] : [[path, file]],
  );
  return {
    changed,
    files: Object.fromEntries(left),
    fixed: fixed.map(findingOf),
    findings: remaining.map(findingOf).sort(byPlace),
  };
}

function fileOf({ kind, executable, content: { text } }: Node): Example[string] {
  if (kind === "symlink") return { symlink: text };
  return executable ? { executable: text } : text;
}
