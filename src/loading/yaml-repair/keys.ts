// The keys of frontmatter, by which a field is told from prose.

import { words } from "../../text/text.ts";
import { foldKey } from "../../text/values.ts";

export const PROSE_KEYS = ["description", "initialPrompt", "when_to_use"];

export const LIST_KEYS = ["tools", "disallowedTools", "allowed-tools", "skills", "paths"];

/** Keys that other programs may read, whatever the table of the agent at hand says. A line that starts with one is a field, even in the middle of prose. */
const FIELD_KEYS = words(`
  agent alwaysApply applyTo argument-hint arguments background color compatibility context disable
  disable-model-invocation effort experimental globs handoffs hidden hooks isolation kind license maxTurns mcpServers
  memory metadata mode model name omitClaudeMd permission permissionMode shell temperature timeout_mins tool trigger
  user-invocable`);

const KNOWN_KEYS = new Set([...PROSE_KEYS, ...LIST_KEYS, ...FIELD_KEYS].map(foldKey));

/** In any spelling: a misspelt `allowedTools` must not vanish into the description above it. */
export function isKnownKey(key: string, ownKeys: readonly string[] = []): boolean {
  return KNOWN_KEYS.has(foldKey(key)) || ownKeys.some((own) => foldKey(own) === foldKey(key));
}

/** Whether a line looks like a field about tools. Made prose, it would leave the subagent with every tool. */
export function namesTools(text: string): boolean {
  return /^[^\S\n]*(?:(?:dis)?allow(?:ed)?[-_ ]?)?tools? ?[:=：]/im.test(text);
}

/** Whether a further line of a value is a field with a stray indent or `=`. Made prose, it would be lost unnoticed. */
export function holdsField(raw: string, ownKeys?: readonly string[]): boolean {
  const pairs = raw.matchAll(/\n[ \t]*([a-z][\w-]*) ?[:=：] *\S+(?: +#.*)?[ \t]*$/gm);
  return [...pairs].some(([, key = ""]) => isKnownKey(key, ownKeys));
}
