import type { Rule } from "../engine/rule.ts";
import { namePattern } from "../snapshot/names.ts";
import type { Alarms } from "./watch.ts";

export interface RuleInUse {
  readonly rule: Rule;
  readonly plugin?: string;
  readonly optionSets: readonly object[];
}

export function alarmsOf(rules: readonly RuleInUse[]): Alarms {
  const paths = rules.flatMap(({ rule: { triggers, personalFiles }, plugin, optionSets }) => [
    ...(triggers ? (triggers.paths ?? []) : plugin ? ["**"] : []).flatMap(widenedGlob),
    ...(personalFiles ? optionSets.map((options) => namePattern(personalFiles(options)).source) : []),
  ]);
  return { paths: [...new Set(paths)], mentioned: rules.some(({ rule }) => rule.triggers?.mentioned), anyPath: false };
}

/** Matches all that a glob does, and what is below that. Syntax other than "*" only widens it, so it needs no library. */
function widenedGlob(glob: string): string[] {
  if (glob.startsWith("!")) return [];
  const source = glob
    .replace(/^\.?\/|\/$/g, "")
    .replace(/[?*+@!]?[{([?\\].*[\])}?]|[?\\]/s, "**")
    .replace(/[.+^$|()[\]{}]/g, "\\$&")
    .replace(/\*\*+\/?|\*/g, (stars) => (stars === "*" ? "[^/]*" : ".*"));
  return [`^${source}(?:/|$)`];
}
