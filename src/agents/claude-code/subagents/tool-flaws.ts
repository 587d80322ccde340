// Where the tools that a subagent gets are not those that its text asks for.

import { replace } from "../../../edits/fixes.ts";
import { parses } from "../../../loading/frontmatter.ts";
import type { SubagentFlaw } from "../../../loading/subagents/subagent.ts";
import { writtenEntries } from "../../../loading/subagents/written-entries.ts";
import type { SubagentLosses } from "../../../model/losses/subagents.ts";
import type { Snapshot } from "../../../snapshot/snapshot.ts";
import { type Field, fieldNamed, pointAt } from "../../../text/fields.ts";
import { TOOLS } from "../vocabulary.ts";
import { ALLOW_KEY, DENY_KEY, meantTool, meantToolsKey } from "./asked-tools.ts";
import { type DeadEntry, deadEntries, droppedEntry } from "./dead-tools.ts";
import { type ClaudeSubagent, toolsOf } from "./subagents.ts";
import { meansAllTools, toolEntries, toolNameOf } from "./tools.ts";
import { removeField } from "./wildcard.ts";

/** The kinds that are known to resolve to nothing. Any other name may be a tool that is newer than we are. */
const CERTAIN: readonly DeadEntry["kind"][] = ["letter-case", "removed", "withheld", "keyword", "malformed"];

/** The kinds that may stand for a tool which the subagent has now, under a name that we cannot tell. */
const UNRESOLVED: readonly DeadEntry["kind"][] = ["malformed", "foreign"];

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
  for (const entry of entries) if (!isHarmless(entry)) yield droppedEntry(subagent, field, entry, starts);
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
  for (const entry of missed) if (!entries.includes(entry)) yield droppedEntry(subagent, field, entry, true);
}

function wrongKey(subagent: ClaudeSubagent, field: Field, proper: string, kept: readonly string[]): SubagentFlaw {
  const { sheet } = subagent;
  // Of a repeated key only the last counts, so a second spelling cannot simply be renamed too.
  const isTaken = sheet.fields.some((other) => other !== field && meantToolsKey(other.key) === proper);
  const edit = isTaken ? undefined : replace(field.keySpan, proper);
  const dead = proper === "tools" ? deadEntries(subagent, field).filter(({ kind }) => UNRESOLVED.includes(kind)) : [];
  const lost = dead.flatMap((entry) => (entry.proper ? [] : entry.text));
  const losesAll = lost.length > 0 && lost.length === new Set(toolEntries(sheet.values[field.key])).size;
  const data = { key: field.key, proper, kept, edit, lost, losesAll };
  return { cause: "subagent-tools-key", span: field.keySpan, data };
}
