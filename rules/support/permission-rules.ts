import { excerpt, type Loss, listOf, phrasebook } from "../../src/kit.ts";

type RuleMistake = Loss<"dead-permission">["data"]["mistake"];

const WHY: Record<RuleMistake, string> = {
  padding: "its spaces count",
  several: "each rule needs a string of its own",
  brackets: "the form is Tool or Tool(pattern)",
  "letter-case": "the letter case of a tool's name counts",
  "no-tool": "it does not start with a tool's name",
  "write-path": "only Edit rules are checked against the path of a write",
  "not-domain": "a WebFetch rule is checked only against a domain",
  quotes: "the quotes count as part of the path",
  parameter: "the name of the parameter counts as part of the pattern",
  variable: "variables are not expanded",
  backslashes: "paths are matched with forward slashes",
  braces: "braces are not expanded",
  "one-slash": "a path with one leading slash starts at the project",
  "prefix-on-path": ":* is for commands, not for paths",
  "prefix-not-last": "before the end, the colon of :* is taken literally",
  "prefix-with-star": "before :*, a * is taken literally",
  "prefix-after-space": "the space before :* is taken literally",
  "colon-for-space": "the colon is taken literally",
  "across-commands": "a pattern with * is tried on each command of a line, never on the whole",
  regex: "it is not read as a regular expression",
};

/** Wording for the mistakes in a permission rule, or in a hook's `if`, which has the same syntax. */
export const RULE_MISTAKES = phrasebook("rule-mistakes", {
  why: (mistake: RuleMistake): string => WHY[mistake],
  quoted: (rules: readonly string[]): string => listOf(rules.map((rule) => `"${excerpt(rule, 100)}"`)),
});
