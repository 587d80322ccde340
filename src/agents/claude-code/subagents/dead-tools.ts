// Entries of a list of tools that resolve to nothing, and what each was meant to be.

import { replace } from "../../../edits/fixes.ts";
import type { SubagentFlaw } from "../../../loading/subagents/subagent.ts";
import { writtenEntries } from "../../../loading/subagents/written-entries.ts";
import { nearMiss } from "../../../messages/wording.ts";
import type { DeadTool } from "../../../model/losses/subagents.ts";
import type { Edit } from "../../../snapshot/change.ts";
import { once, oncePer } from "../../../snapshot/memo.ts";
import type { Field } from "../../../text/fields.ts";
import { lineAt, type Span } from "../../../text/text.ts";
import { REMOVED_TOOLS, TOOLS } from "../vocabulary.ts";
import type { ClaudeSubagent } from "./subagents.ts";
import { KNOWN_TOOLS, meansAllTools, properCase, toolEntries, toolNameOf } from "./tools.ts";

export type DeadEntry = DeadTool & { readonly span: Span };

const EXAMPLES = ["Read", "Edit", "Bash", "mcp__server__tool"];

function classify(entry: string): Pick<DeadEntry, "kind" | "proper"> | undefined {
  const name = toolNameOf(entry);
  const renamed = (proper: string | undefined): string | undefined => proper && proper + entry.slice(name.length);
  if (TOOLS.withheld.includes(name)) return { kind: "withheld" };
  if (REMOVED_TOOLS.has(name)) return { kind: "removed", proper: REMOVED_TOOLS.get(name) };
  if (KNOWN_TOOLS.includes(name) || name === "*" || name.startsWith("(")) return undefined;
  if (name.startsWith("mcp__"))
    return /^[^*]+(?:__\*)?$/.test(name) && name !== "mcp__*" ? undefined : { kind: "malformed" };
  const cased = properCase(name);
  if (cased) return REMOVED_TOOLS.has(cased) ? classify(cased) : { kind: "letter-case", proper: renamed(cased) };
  if (meansAllTools(name) || /^none$/i.test(name)) return { kind: "keyword" };
  const parts = name.split(/[、，；;\s]+/).filter(Boolean);
  if (/[^\w./:-]/.test(name)) {
    return {
      kind: "malformed",
      proper: parts.every((part) => KNOWN_TOOLS.includes(part)) ? parts.join(", ") : undefined,
    };
  }
  const near = nearMiss(name.replace(/[-_]/g, ""), KNOWN_TOOLS);
  if (near) return { kind: "near-miss", proper: renamed(near) };
  return /^[a-z]/.test(name) ? { kind: "foreign" } : undefined;
}

/** The entries of a field that resolve to nothing, at their place in the file. */
export function deadEntries({ sheet }: ClaudeSubagent, field: Field): DeadEntry[] {
  const written = once(() => new Map(writtenEntries(field).map(({ text, start, end }) => [text, { start, end }])));
  return [...new Set(toolEntries(sheet.values[field.key]))].flatMap((text) => {
    const dead = classify(text);
    if (!dead) return [];
    const span = written().get(text);
    if (span) return [{ ...dead, text, span, edit: dead.proper ? replace(span, dead.proper) : undefined }];
    // A comment that the repair pass took for tools goes with the YAML fault that causes it.
    return field.raw.includes("#") ? [] : [{ span: field.valueSpan, text, kind: dead.kind }];
  });
}

const listedIn = oncePer((field: Field): ReadonlySet<string> => new Set(writtenEntries(field).map(({ text }) => text)));

export function droppedEntry(
  { sheet }: ClaudeSubagent,
  field: Field,
  { span, ...entry }: DeadEntry,
  starts: boolean,
): SubagentFlaw {
  const { kind, text, proper = "" } = entry;
  const isRedundant = kind !== "letter-case" && listedIn(field).has(proper);
  const data = {
    ...(isRedundant ? { kind, text } : entry),
    tool: toolNameOf(text),
    key: field.key,
    outcome: starts ? "dropped" : "may-not-start",
    removal: kind === "removed" && starts ? removeEntry(sheet.text, field, span) : undefined,
    examples: EXAMPLES,
  } as const;
  return { cause: "subagent-dead-tool", span, data };
}

/** Takes an item's whole line, or an entry with one of its commas. */
function removeEntry(text: string, field: Field, entry: Span): Edit | undefined {
  const quotes = /["']/.test(text[entry.start - 1] ?? "") && text[entry.end] === text[entry.start - 1] ? 1 : 0;
  const [start, end] = [entry.start - quotes, entry.end + quotes];
  const line = lineAt(text, start);
  if (line.text.trim() === `- ${text.slice(start, end)}`) return replace({ start: line.start, end: line.next }, "");
  const before = /,? +$|,$/.exec(text.slice(Math.max(line.start, field.valueSpan.start), start))?.[0];
  const after = /^, *|^ +(?=\w)/.exec(text.slice(end, line.end))?.[0];
  if (after) return replace({ start, end: end + after.length }, "");
  return before ? replace({ start: start - before.length, end }, "") : undefined;
}
