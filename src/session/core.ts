// The rules, the models and the parsers: most of the bundle. A commit that cannot matter never loads this.

import { RULES } from "../../rules/index.ts";
import { validateRuleOptions } from "../../rules/options.validators.ts";
import type { ConfigLayer } from "../config/config.ts";
import { resolvePlan } from "../config/resolve.ts";
import type { Plan } from "../engine/plan.ts";
import type { Rule } from "../engine/rule.ts";
import type { LintOptions } from "./options.ts";

export { agentCalled, projectOf } from "../engine/project.ts";
export { finishEarlierFixes, hasUnfinishedFix } from "../git/unfinished.ts";
export { loadsResultOf } from "../loads/loads.ts";
export { viewLoads } from "../loads/view.ts";
export { recordWatch } from "../watch/record.ts";
export { readHistory } from "./run/history.ts";
export { revisionSince, stagedRevision } from "./run/revision.ts";
export { runOnEdits } from "./run/run-edits.ts";
export { runOnIndex } from "./run/run-staged.ts";
export { runOnWorkingTree } from "./run/run-working.ts";

export function planFor(
  config: ConfigLayer | undefined,
  forced?: LintOptions["rules"],
  added?: readonly Rule[],
): Promise<Plan> {
  return resolvePlan(config, { rules: RULES, validateOptions: validateRuleOptions }, forced, added);
}
