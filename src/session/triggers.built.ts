// The build puts the value in place of this file, so that the hook knows what wakes the rules without loading them.
import { RULES } from "../../rules/index.ts";
import { triggersOf } from "../watch/triggers.ts";
import type { TriggerSet } from "../watch/watch.ts";

export const BUILT_IN_TRIGGERS: TriggerSet = triggersOf(
  RULES.map((rule) => ({ rule, optionSets: [rule.options?.defaults ?? {}] })),
);
