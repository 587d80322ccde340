import { splitPatterns } from "../../loading/globs.ts";
import type { Activation, RuleFolder } from "../../loading/scopes/folders.ts";
import type { RuleHeader } from "../../loading/scopes/header.ts";
import { ROOT } from "../../snapshot/paths.ts";
import { stringsOf } from "../../text/values.ts";

export const EVERYTHING = ["**", "**/*", "*"];

/** The CLI counts itself among these. */
const EXCLUDED = ["cloud-agent", "coding-agent"];

export const INSTRUCTIONS: RuleFolder = {
  path: ".github/instructions",
  suffix: ".instructions.md",
  isRule: /\.instructions\.md$/i,
  skipsDotFolders: true,
  scopeFieldOf: (header) => header.field(scopeKeyOf(header)),
  baseOf: () => ROOT,
  activationOf,
};

export const CLAUDE_RULES: RuleFolder = { ...INSTRUCTIONS, path: ".claude/rules", suffix: ".md", isRule: /\.md$/i };

/** Either key works in either folder. */
function scopeKeyOf(header: RuleHeader): string {
  return header.field("applyTo") || !header.field("paths") ? "applyTo" : "paths";
}

function activationOf(header: RuleHeader): Activation {
  if (stringsOf(header.value("excludeAgent")).some((agent) => EXCLUDED.includes(agent))) {
    return { when: "never", reason: { cause: "excluded", setting: "excludeAgent" } };
  }
  const value = header.value(scopeKeyOf(header));
  // The items of a list are not split again.
  const patterns = typeof value === "string" ? splitPatterns(value) : stringsOf(value);
  const isAlways = patterns.length === 0 || (patterns.length === 1 && EVERYTHING.includes(patterns[0] as string));
  return isAlways ? { when: "always" } : { when: "matched", patterns };
}
