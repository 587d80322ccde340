// Where the tools that a subagent gets are not those that its text asks for.

import { type Field, fieldNamed, fieldsOf, pointAt } from "../../../formats/fields.ts";
import { fencedBlock } from "../../../formats/frontmatter.ts";
import { lineAt, type Span } from "../../../formats/text.ts";
import { parses } from "../../../loading/frontmatter.ts";
import type { SubagentFlaw } from "../../../loading/subagents/subagent.ts";
import { writtenEntries } from "../../../loading/subagents/written-entries.ts";
import { nearMiss } from "../../../messages/wording.ts";
import type { DeadTool, SubagentLosses } from "../../../model/losses/subagents.ts";
import { replace } from "../../../repairs/fixes.ts";
import type { Edit } from "../../../snapshot/change.ts";
import { oncePer } from "../../../snapshot/memo.ts";
import type { Snapshot } from "../../../snapshot/snapshot.ts";
import { REMOVED_TOOLS, TOOLS } from "../vocabulary.ts";
import { type ClaudeSubagent, toolsOf } from "./subagents.ts";
import { KNOWN_TOOLS, meansAllTools, properCase, toolEntries, toolNameOf } from "./tools.ts";
import { removeField } from "./wildcard.ts";

const ALLOW_KEY = /^(?:allow(?:ed)?[-_]?)?tools?$/i;
const DENY_KEY = /^dis[-_]?allow(?:ed)?[-_]?tools?$/i;

/** The key that a spelling such as `allowed-tools` stands for. */
export function meantToolsKey(key: string): "tools" | "disallowedTools" | undefined {
  return ALLOW_KEY.test(key) ? "tools" : DENY_KEY.test(key) ? "disallowedTools" : undefined;
}

type DeadEntry = DeadTool & { readonly span: Span };

const EXAMPLES = ["Read", "Edit", "Bash", "mcp__server__tool"];

/** The kinds that are known to resolve to nothing. Any other name may be a tool that is newer than we are. */
const CERTAIN: readonly DeadEntry["kind"][] = ["letter-case", "removed", "withheld", "keyword", "malformed"];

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
function deadEntries({ sheet }: ClaudeSubagent, field: Field): DeadEntry[] {
  const written = new Map(writtenEntries(field).map(({ text, start, end }) => [text, { start, end }]));
  return [...new Set(toolEntries(sheet.values[field.key]))].flatMap((text) => {
    const dead = classify(text);
    const span = written.get(text);
    if (span) return dead ? [{ ...dead, text, span, edit: dead.proper ? replace(span, dead.proper) : undefined }] : [];
    // A comment that the repair pass took for tools goes with the YAML fault that causes it.
    return dead && !field.raw.includes("#") ? [{ span: field.valueSpan, text, kind: dead.kind }] : [];
  });
}

export function toolFlaws(snapshot: Snapshot, subagent: ClaudeSubagent): SubagentFlaw[] {
  const { wildcard, isReadable } = subagent;
  const flaws = isReadable ? [...allowFlaws(snapshot, subagent), ...denyFlaws(snapshot, subagent)] : [];
  if (!wildcard) return flaws;
  const { span, ...data } = wildcard;
  return [
    { cause: "subagent-wildcard", span, data: { ...data, outcome: wildcardOutcome(snapshot, subagent) } },
    ...flaws,
  ];
}

function wildcardOutcome(snapshot: Snapshot, subagent: ClaudeSubagent): SubagentLosses["subagent-wildcard"]["outcome"] {
  const { sheet, obstacle, wildcard } = subagent;
  if (!parses(sheet) && wildcard?.isOnlyYamlFault) return obstacle ? "skipped" : "unread";
  if (obstacle || !parses(sheet)) return "unlisted";
  if (!toolsOf(snapshot, subagent).starts) return "cannot-start";
  return toolEntries(sheet.values.tools).includes("*") ? "every-tool" : "broken-list";
}

function* allowFlaws(snapshot: Snapshot, subagent: ClaudeSubagent): Generator<SubagentFlaw> {
  const { text, fields, values } = subagent.sheet;
  const field = fieldNamed(fields, "tools");
  const misspelt = values.tools === undefined && fields.find(({ key, raw }) => ALLOW_KEY.test(key) && raw);
  if (misspelt) yield wrongKey(subagent, misspelt, "tools", []);
  if (!field || subagent.wildcard) return;

  const listed = new Set(toolEntries(values.tools));
  const isEmptyList = Array.isArray(values.tools) && values.tools.length === 0;
  if (!listed.size && !isEmptyList)
    yield { cause: "subagent-no-tools", span: field.keySpan, data: { isBlank: !field.raw } };
  const entries = deadEntries(subagent, field);
  if (!entries.length && values.disallowedTools === undefined) return;
  const { starts } = toolsOf(snapshot, subagent);
  const span = pointAt(text, field);
  const areAllReal = [...listed].every((entry) => TOOLS.foreground.includes(toolNameOf(entry)));
  if (!starts && areAllReal && !entries.length) yield { cause: "subagent-all-denied", span, data: {} };
  if (!starts && entries.length === listed.size && entries.every(({ kind }) => CERTAIN.includes(kind))) {
    const removal = entries.every((entry) => meansAllTools(entry.text)) ? removeField(text, field) : undefined;
    yield { cause: "subagent-cannot-start", span, data: { entries, removal } };
    return;
  }
  // Withheld tools are in half of all published lists, and beside real ones they cost nothing.
  // A plugin also serves older versions, so there a removed tool counts only if the one that does its job is missing.
  const isHarmless = ({ kind, proper }: DeadEntry): boolean =>
    kind === "withheld" ||
    (kind === "removed" && subagent.plugin !== undefined && starts && (!proper || listed.has(proper)));
  for (const entry of entries) if (!isHarmless(entry)) yield dropped(subagent, field, entry, starts);
}

function* denyFlaws(snapshot: Snapshot, subagent: ClaudeSubagent): Generator<SubagentFlaw> {
  const { text, fields } = subagent.sheet;
  const denials = fields.filter(({ key }) => DENY_KEY.test(key));
  if (!denials.length) return;
  const { granted } = toolsOf(snapshot, subagent);
  for (const field of denials) {
    const names = writtenEntries(field).map((entry) => meantTool(entry.text));
    const kept = granted.filter((tool) => names.includes(tool));
    if (field.key !== "disallowedTools" && kept.length) yield wrongKey(subagent, field, "disallowedTools", kept);
    if (field.key === "disallowedTools" && names.includes("*") && granted.length)
      yield { cause: "subagent-star-denied", span: pointAt(text, field), data: {} };
  }
  const field = fieldNamed(fields, "disallowedTools");
  if (!field) return;
  const missed = deadEntries(subagent, field).filter(
    ({ kind, proper = "" }) => kind !== "removed" && granted.includes(toolNameOf(proper)),
  );
  const entries = missed.filter(({ kind }) => kind === "letter-case");
  if (entries[0]) yield { cause: "subagent-not-denied", span: entries[0].span, data: { entries } };
  for (const entry of missed) if (!entries.includes(entry)) yield dropped(subagent, field, entry, true);
}

function wrongKey({ sheet }: ClaudeSubagent, field: Field, proper: string, kept: readonly string[]): SubagentFlaw {
  // Of a repeated key only the last counts, so a second spelling cannot simply be renamed too.
  const isTaken = sheet.fields.some((other) => other !== field && meantToolsKey(other.key) === proper);
  const edit = isTaken ? undefined : replace(field.keySpan, proper);
  return { cause: "subagent-tools-key", span: field.keySpan, data: { key: field.key, proper, kept, edit } };
}

const listedIn = oncePer((field: Field): ReadonlySet<string> => new Set(writtenEntries(field).map(({ text }) => text)));

function dropped(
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

function meantTool(entry: string): string {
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
