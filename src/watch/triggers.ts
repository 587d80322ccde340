import type { Rule } from "../engine/rule.ts";
import { namePattern } from "../snapshot/names.ts";
import type { TriggerSet } from "./watch.ts";

interface RuleInUse {
  readonly rule: Rule;
  readonly plugin?: string;
  readonly optionSets: readonly object[];
}

export function triggersOf(rules: readonly RuleInUse[]): TriggerSet {
  const paths = rules.flatMap(({ rule: { triggers, personalFiles }, plugin, optionSets }) => {
    const globs = plugin !== undefined && !triggers ? ["**"] : (triggers?.paths ?? []);
    const personal = personalFiles ? optionSets.map((options) => namePattern(personalFiles(options)).source) : [];
    return [...globs.flatMap(widenedGlob), ...personal];
  });
  return { paths: [...new Set(paths)], mentioned: rules.some(({ rule }) => rule.triggers?.mentioned) };
}

/** A regular expression for at least what the glob matches, and all below that. Syntax other than "*" becomes "**". */
function widenedGlob(glob: string): string[] {
  if (glob.startsWith("!")) return [];
  const source = glob
    .replace(/^\.?\/|\/$/g, "")
    .replace(/[?*+@!]?[{([?\\].*[\])}?]|[?\\]/s, "**")
    .replace(/[.+^$|()[\]{}]/g, "\\$&")
    .replace(/\*\*+\/?|\*/g, (stars) => (stars === "*" ? "[^/]*" : ".*"));
  return [`^${source}(?:/|$)`];
}
