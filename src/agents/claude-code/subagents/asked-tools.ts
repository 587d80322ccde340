// The tools that a subagent's text asks for, however it is spelt.

import { writtenEntries } from "../../../loading/subagents/written-entries.ts";
import type { Snapshot } from "../../../snapshot/snapshot.ts";
import { type Field, fieldNamed, fieldsOf } from "../../../text/fields.ts";
import { fencedBlock } from "../../../text/frontmatter.ts";
import { TOOLS } from "../vocabulary.ts";
import { type ClaudeSubagent, toolsOf } from "./subagents.ts";
import { properCase, toolNameOf } from "./tools.ts";

export const ALLOW_KEY = /^(?:allow(?:ed)?[-_]?)?tools?$/i;

export const DENY_KEY = /^dis[-_]?allow(?:ed)?[-_]?tools?$/i;

/** The key that a spelling such as `allowed-tools` stands for. */
export function meantToolsKey(key: string): "tools" | "disallowedTools" | undefined {
  return ALLOW_KEY.test(key) ? "tools" : DENY_KEY.test(key) ? "disallowedTools" : undefined;
}

export function meantTool(entry: string): string {
  const name = toolNameOf(entry);
  return toolNameOf(properCase(name) ?? name);
}

/** The tools that a subagent gets although its text, read as its author would, does not ask for them. */
export function unaskedTools(snapshot: Snapshot, subagent: ClaudeSubagent): string[] {
  const { text } = subagent.content;
  const block = subagent.obstacle ? undefined : (fencedBlock(text) ?? subagent.sheet.block);
  if (!block) return [];
  const fields = fieldsOf(text, block.yaml);
  const namesIn = (found: Field[]): string[] => found.flatMap(writtenEntries).map(({ text }) => meantTool(text));
  const allowing = fields.filter(({ key, raw }) => ALLOW_KEY.test(key) && raw);
  const allowed = [...namesIn(allowing), ...(fieldNamed(subagent.sheet.fields, "memory") ? TOOLS.forMemory : [])];
  const denied = namesIn(fields.filter(({ key }) => DENY_KEY.test(key)));
  const asksForAll = !allowing.length || allowed.includes("*");
  const isAsked = (tool: string): boolean =>
    (asksForAll || allowed.includes(tool)) && !denied.includes(tool) && !denied.includes("*");
  return toolsOf(snapshot, subagent).granted.filter((tool) => !isAsked(tool));
}
