import { splitPatterns } from "../../loading/globs.ts";
import type { Activation, RuleFolder } from "../../loading/scopes/folders.ts";
import type { RuleHeader } from "../../loading/scopes/header.ts";
import type { DeadForm } from "../../model/losses/scope.ts";
import { ROOT } from "../../snapshot/paths.ts";
import type { Snapshot } from "../../snapshot/snapshot.ts";
import { isGlob } from "../../text/glob.ts";
import { stringsOf } from "../../text/values.ts";

export const EVERYTHING = ["**", "**/*", "*"];

/** The values of `excludeAgent` that keep a rule from Copilot's CLI. */
const EXCLUDED = ["cloud-agent", "coding-agent"];

export const CLAUDE_RULES: RuleFolder = {
  path: ".claude/rules",
  suffix: ".md",
  isRule: /\.md$/i,
  skipsFolders: "dotted",
  scopeFieldOf: (header) => header.field(scopeKeyOf(header)),
  baseOf: () => ROOT,
  activationOf,
  isDead: (snapshot, pattern) => deadFormOf(snapshot, pattern) !== undefined,
};

export const INSTRUCTIONS: RuleFolder = {
  ...CLAUDE_RULES,
  path: ".github/instructions",
  suffix: ".instructions.md",
  isRule: /\.instructions\.md$/i,
};

/** Only forms that can match nothing: a pattern for files that do not exist yet is fine. */
export function deadFormOf(snapshot: Snapshot, pattern: string): { form: DeadForm; meant: string } | undefined {
  const relative = pattern.replace(/^\//, "");
  if (!relative) return undefined;
  const isFolder = relative.endsWith("/") || (!isGlob(relative) && snapshot.resolve(relative).kind === "directory");
  if (isFolder) return { form: "folder", meant: `${relative.replace(/(?:\/\*\*)?\/$/, "")}/**` };
  return relative === pattern ? undefined : { form: "leading-slash", meant: relative };
}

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
