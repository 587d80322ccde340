import { type Finding, findingOf } from "../../engine/finding.ts";
import type { FixJob } from "../../engine/fix.ts";
import { offer } from "../../engine/offer.ts";
import type { Plan } from "../../engine/plan.ts";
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
