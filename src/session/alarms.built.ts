// The build puts the value in place of this file, so that the hook knows what wakes the rules without loading them.
import { RULES } from "../../rules/index.ts";
import { alarmsOf } from "../watch/alarms.ts";
import type { Alarms } from "../watch/watch.ts";

export const BUILT_IN_ALARMS: Alarms = alarmsOf(
  RULES.map((rule) => ({ rule, optionSets: [rule.options?.defaults ?? {}] })),
);
