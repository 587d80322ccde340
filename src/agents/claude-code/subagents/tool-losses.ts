// Where the tools that a subagent gets are not those that its text asks for.
import { replace } from "../../../edits/fixes.ts";
import { type DefinitionLoss, lossIn } from "../../../loading/definitions/definition.ts";
import { writtenEntries } from "../../../loading/definitions/written-entries.ts";
import { parses } from "../../../loading/frontmatter.ts";
import type { SubagentLosses } from "../../../model/losses/subagents.ts";
import type { Project } from "../../../model/project.ts";
import type { Edit } from "../../../snapshot/change.ts";
import type { Snapshot } from "../../../snapshot/snapshot.ts";
import { type Field, fieldNamed, pointAt } from "../../../text/fields.ts";
import type { Span } from "../../../text/text.ts";
import type { ClaudeDefinition } from "../skills/table.ts";
import { TOOLS } from "../vocabulary.ts";
import { type DeadEntry, deadEntries } from "./dead-tools.ts";
import { toolsOf } from "./subagents.ts";
import { CLAUDE_SUBAGENTS, isReadable } from "./table.ts";
import { ALLOW_KEY, DENY_KEY, meansAllTools, meantTool, toolEntries, toolNameOf } from "./tools.ts";
import { removeField, type Wildcard, wildcardOf } from "./wildcard.ts";

/** The kinds that are known to resolve to nothing. Any other name may be a tool that is newer than we are. */
const CERTAIN: readonly DeadEntry["kind"][] = ["letter-case", "removed", "withheld", "keyword", "malformed"];

/** The kinds that may stand for a tool which the subagent has now, under a name that we cannot tell. */
const UNRESOLVED: readonly DeadEntry["kind"][] = ["malformed", "foreign"];

/** `web_fetch` or `github/*`. No tool of Claude Code's is spelt so, however close the name is. */
const FOREIGN_FORM = /^(?!mcp__)[a-z]+[_/]/;

const EXAMPLES = ["Read", "Edit", "Bash", "mcp__server__tool"];

export function* toolLosses(project: Project, subagent: ClaudeDefinition): Generator<DefinitionLoss> {
  const { snapshot } = project;
  const { fields, values, block } = subagent.header;
  const wildcard = block && wildcardOf(subagent.content);
  if (wildcard) {
    const { span, removal, isOnlyYamlMistake } = wildcard;
    const data = { isOnlyYamlMistake, outcome: wildcardOutcome(snapshot, subagent, wildcard) };
    yield lossIn(subagent, "subagent-wildcard", data, { span, edits: removal && [removal] });
  }
  if (!isReadable(subagent)) return;
  const misspelt = values.tools === undefined && fields.find(({ key, raw }) => ALLOW_KEY.test(key) && raw);
  if (misspelt) yield wrongKey(subagent, misspelt, "tools", []);
  const field = fieldNamed(fields, "tools");
  if (field && !wildcard) yield* inAllowed(project, subagent, field);
  yield* inDenied(snapshot, subagent);
}

function wildcardOutcome(
  snapshot: Snapshot,
  subagent: ClaudeDefinition,
  wildcard: Wildcard,
): SubagentLosses["subagent-wildcard"]["outcome"] {
  const { header, skipped } = subagent;
  if (!parses(header) && wildcard.isOnlyYamlMistake) return skipped ? "skipped" : "unread";
  if (skipped || !parses(header)) return "unlisted";
  if (!toolsOf(snapshot, subagent).starts) return "cannot-start";
  return toolEntries(header.values.tools).includes("*") ? "every-tool" : "broken-list";
}

function* inAllowed(project: Project, subagent: ClaudeDefinition, field: Field): Generator<DefinitionLoss> {
  const { snapshot } = project;
  const { text, values } = subagent.header;
  const listed = new Set(toolEntries(values.tools));
  const isEmptyList = Array.isArray(values.tools) && values.tools.length === 0;
  if (!listed.size && !isEmptyList)
    yield lossIn(subagent, "subagent-no-tools", { isBlank: !field.raw }, { span: field.keySpan });
  const entries = deadEntries(subagent.header, field);
  if (!entries.length && values.disallowedTools === undefined) return;
  const { starts } = toolsOf(snapshot, subagent);
  const span = pointAt(text, field);
  const areAllReal = [...listed].every((entry) => TOOLS.foreground.includes(toolNameOf(entry)));
  if (!starts && areAllReal && !entries.length) yield lossIn(subagent, "subagent-all-denied", {}, { span });
  const isForeign = showsOtherProduct(project, subagent, entries);
  if (!starts && entries.length === listed.size && entries.every(({ kind }) => CERTAIN.includes(kind))) {
    const removal = entries.every((entry) => meansAllTools(entry.text)) ? removeField(text, field) : undefined;
    yield correction(subagent, "subagent-cannot-start", entries, span, { otherwise: removal, isForeign });
    return;
  }
  // Withheld and removed tools are in half of all published lists, and beside tools that work they cost nothing.
  const isHarmless = ({ kind }: DeadEntry): boolean => kind === "withheld" || (kind === "removed" && starts);
  for (const entry of entries) if (!isHarmless(entry)) yield droppedEntry(subagent, field, entry, starts, isForeign);
}

/** Beside another product's tools or keys, `glob` may be that product's name too. */
function showsOtherProduct(
  { knownAgents }: Project,
  { header }: ClaudeDefinition,
  entries: readonly DeadEntry[],
): boolean {
  const isOthersKey = (key: string): boolean =>
    !Object.hasOwn(CLAUDE_SUBAGENTS.fields, key) &&
    knownAgents.some(({ loader }) => Object.hasOwn(loader.subagentFields ?? {}, key));
  return (
    entries.some(({ kind, text }) => kind === "foreign" || FOREIGN_FORM.test(text)) ||
    header.fields.some(({ key }) => isOthersKey(key))
  );
}

function* inDenied(snapshot: Snapshot, subagent: ClaudeDefinition): Generator<DefinitionLoss> {
  const { text, fields } = subagent.header;
  const denials = fields.filter(({ key }) => DENY_KEY.test(key));
  if (!denials.length) return;
  const { granted } = toolsOf(snapshot, subagent);
  for (const field of denials) {
    const names = writtenEntries(field).map((entry) => meantTool(entry.text));
    const kept = granted.filter((tool) => names.includes(tool));
    if (field.key !== "disallowedTools" && kept.length) yield wrongKey(subagent, field, "disallowedTools", kept);
    if (field.key === "disallowedTools" && names.includes("*") && granted.length)
      yield lossIn(subagent, "subagent-star-denied", {}, { span: pointAt(text, field) });
  }
  const field = fieldNamed(fields, "disallowedTools");
  if (!field) return;
  const missed = deadEntries(subagent.header, field).filter(
    ({ kind, proper = "" }) => kind !== "removed" && granted.includes(toolNameOf(proper)),
  );
  const miscased = missed.filter(({ kind }) => kind === "letter-case");
  if (miscased[0]) yield correction(subagent, "subagent-not-denied", miscased, miscased[0].span);
  for (const entry of missed) if (entry.kind !== "letter-case") yield droppedEntry(subagent, field, entry, true);
}

/** The letter case is certain. Anything else is a guess, which is made only if there is nothing certain to do. */
function correction(
  subagent: ClaudeDefinition,
  cause: "subagent-cannot-start" | "subagent-not-denied",
  entries: readonly DeadEntry[],
  span: Span,
  { otherwise, isForeign }: { otherwise?: Edit; isForeign?: boolean } = {},
): DefinitionLoss {
  const known = entries.filter(({ proper }) => proper);
  const miscased = known.filter(({ kind }) => kind === "letter-case");
  const corrected = miscased.length ? miscased : known;
  const edits = otherwise ? [otherwise] : corrected.map((entry) => replace(entry.span, entry.proper ?? ""));
  const meant = known.flatMap(({ proper }) => proper ?? []);
  return lossIn(subagent, cause, { meant, corrected }, { span, edits, isGuess: isForeign || !miscased.length });
}

function droppedEntry(
  subagent: ClaudeDefinition,
  { key }: Field,
  { span, ...entry }: DeadEntry,
  starts: boolean,
  isForeign = false,
): DefinitionLoss {
  const { kind, text, proper } = entry;
  const outcome = starts ? "dropped" : "may-not-start";
  const repair = {
    span,
    edits: proper ? [replace(span, proper)] : undefined,
    isGuess: isForeign || kind !== "letter-case",
  };
  return lossIn(
    subagent,
    "subagent-dead-tool",
    { ...entry, tool: toolNameOf(text), key, outcome, examples: EXAMPLES },
    repair,
  );
}

function wrongKey(subagent: ClaudeDefinition, field: Field, proper: string, kept: readonly string[]): DefinitionLoss {
  const { header } = subagent;
  // Of a repeated key only the last counts, so a second spelling cannot simply be renamed too.
  const spelling = proper === "tools" ? ALLOW_KEY : DENY_KEY;
  const isTaken = header.fields.some((other) => other !== field && spelling.test(other.key));
  const dead = proper === "tools" ? deadEntries(header, field).filter(({ kind }) => UNRESOLVED.includes(kind)) : [];
  const lost = dead.flatMap((entry) => (entry.proper ? [] : entry.text));
  const losesAll = lost.length > 0 && lost.length === new Set(toolEntries(header.values[field.key])).size;
  const edits = isTaken || losesAll ? undefined : [replace(field.keySpan, proper)];
  const repair = { span: field.keySpan, edits, isGuess: lost.length > 0 };
  return lossIn(subagent, "subagent-tools-key", { key: field.key, proper, kept, isTaken, lost }, repair);
}
