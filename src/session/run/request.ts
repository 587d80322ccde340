// What every kind of run is given, and what it gives back.
import { byPlace, type Finding, findingOf } from "../../engine/finding.ts";
import type { FixJob } from "../../engine/fix.ts";
import type { Draft } from "../../engine/lint.ts";
import { offer } from "../../engine/offer.ts";
import type { Plan } from "../../engine/plan.ts";
import type { LintResult } from "../../engine/result.ts";
import type { Disk } from "../../git/disk.ts";
import type { Repository } from "../../git/repository.ts";
import { type Scope, withinPaths } from "./scope.ts";
import { settle } from "./settle.ts";

export interface Request {
  readonly repository: Repository;
  readonly plan: Plan;
  readonly isUntrusted: boolean;
  /** Relative to the root. */
  readonly paths: readonly string[];
  readonly fix?: {
    readonly unsafe: boolean;
    readonly restage: boolean;
    readonly dryRun: boolean;
    readonly errorsOnly: boolean;
    readonly maxWarnings?: number;
    readonly only?: (finding: Finding) => boolean;
  };
}

export function jobFor({ repository, plan, paths, fix }: Request, scope: Scope, isHook: boolean): FixJob {
  return {
    plan,
    isHook,
    allowsUnsafe: fix?.unsafe ?? false,
    settle: (compute) => settle(repository, compute),
    wants: (draft) => (draft.severity === "error" || !fix?.errorsOnly) && (fix?.only?.(findingOf(draft)) ?? true),
    async select({ drafts }) {
      const reported = await scope(withinPaths(drafts, paths));
      return settle(repository, () => reported.map((draft) => offer(draft, plan, isHook)));
    },
  };
}

export function resultOf(plan: Plan, remaining: readonly Draft[], fixed: readonly Draft[], disk: Disk): LintResult {
  return {
    workingDirectory: plan.workingDirectory,
    language: plan.language,
    rules: plan.rules.map(({ rule }) => rule),
    findings: remaining.map(findingOf).sort(byPlace),
    fixed: fixed.map(findingOf).sort(byPlace),
    unchecked: disk.unreadableFiles,
  };
}
