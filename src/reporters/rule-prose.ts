// A built-in rule's prose is written on its page in docs/rules. The rest of that page is generated around it.

import type { Rule, RuleDocs } from "../engine/rule.ts";
import { PROSE_BY_RULE } from "./rule-prose.built.ts";

/** A plugin's rule brings its prose in its own `docs`. */
export function docsWithProse({ name, docs }: Rule): RuleDocs {
  return { ...PROSE_BY_RULE[name], ...docs };
}
