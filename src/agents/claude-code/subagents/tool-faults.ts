// Where the tools that a subagent gets are not those that its text asks for.
import { type Field, fieldsOf } from "../../../formats/fields.ts";
import { fencedBlock } from "../../../formats/frontmatter.ts";
import { nearMiss } from "../../../messages/wording.ts";
import type { Snapshot } from "../../../snapshot/snapshot.ts";
import { REMOVED_TOOLS, TOOLS } from "../vocabulary.ts";
import { fieldOf, type Subagent, toolsOf } from "./subagents.ts";
import { KNOWN_TOOLS, meansAllTools, properCase, toolEntries, toolNameOf } from "./tools.ts";
import { type WrittenEntry, writtenEntries } from "./wildcard.ts";

const ALLOW_KEY = /^(?:allow(?:ed)?[-_]?)?tools?$/i;
const DENY_KEY = /^dis[-_]?allow(?:ed)?[-_]?tools?$/i;

/** The key that a spelling such as `allowed-tools` stands for. */
export function meantToolsKey(key: string): "tools" | "disallowedTools" | undefined {
  return ALLOW_KEY.test(key) ? "tools" : DENY_KEY.test(key) ? "disallowedTools" : undefined;
}

export interface DeadEntry extends WrittenEntry {
  readonly kind: "letter-case" | "removed" | "withheld" | "keyword" | "malformed" | "near-miss" | "foreign";
  /** The entry as it was probably meant. */
  readonly proper?: string;
}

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
function deadEntries(subagent: Subagent, key: string): DeadEntry[] {
  const field = fieldOf(subagent, key);
  if (!field) return [];
  const written = new Map(writtenEntries(field).map((entry) => [entry.text, entry]));
  return [...new Set(toolEntries(subagent.frontmatter.values[key]))].flatMap((text) => {
    const dead = classify(text);
    const entry = written.get(text);
    if (entry) return dead ? [{ ...entry, ...dead }] : [];
    // A comment that the repair pass took for tools goes with the YAML fault that causes it.
    return dead && !field.raw.includes("#") ? [{ ...field.valueSpan, text, kind: dead.kind }] : [];
  });
}

export type ToolFault =
  | { readonly cause: "cannot-start"; readonly field: Field; readonly entries: readonly DeadEntry[] }
  | {
      readonly cause: "wrong-key";
      readonly field: Field;
      readonly proper: "tools" | "disallowedTools";
      readonly kept: readonly string[];
    }
  | { readonly cause: "not-denied"; readonly entries: readonly DeadEntry[] }
  | { readonly cause: "star-denied"; readonly field: Field }
  | { readonly cause: "all-denied"; readonly field: Field }
  | { readonly cause: "dropped"; readonly key: string; readonly entry: DeadEntry; readonly starts: boolean }
  | { readonly cause: "no-tools"; readonly field: Field };

export function toolFaultsOf(snapshot: Snapshot, subagent: Subagent): ToolFault[] {
  if (!subagent.isReadable) return [];
  return snapshot.memo(subagent, () => [...allowFaults(snapshot, subagent), ...denyFaults(snapshot, subagent)]);
}

function* allowFaults(snapshot: Snapshot, subagent: Subagent): Generator<ToolFault> {
  const { fields, values } = subagent.frontmatter;
  const field = fieldOf(subagent, "tools");
  const misspelt = values.tools === undefined && fields.find(({ key, raw }) => ALLOW_KEY.test(key) && raw);
  if (misspelt) yield { cause: "wrong-key", field: misspelt, proper: "tools", kept: [] };
  if (!field || subagent.wildcard) return;

  const listed = new Set(toolEntries(values.tools));
  const isEmptyList = Array.isArray(values.tools) && values.tools.length === 0;
  if (!listed.size && !isEmptyList) yield { cause: "no-tools", field };
  const entries = deadEntries(subagent, "tools");
  if (!entries.length && values.disallowedTools === undefined) return;
  const { starts } = toolsOf(snapshot, subagent);
  const areAllReal = [...listed].every((entry) => TOOLS.foreground.includes(toolNameOf(entry)));
  if (!starts && areAllReal && !entries.length) yield { cause: "all-denied", field };
  if (!starts && entries.length === listed.size && entries.every(({ kind }) => CERTAIN.includes(kind))) {
    yield { cause: "cannot-start", field, entries };
    return;
  }
  // Withheld tools are in half of all published lists, and beside real ones they cost nothing.
  for (const entry of entries) if (entry.kind !== "withheld") yield { cause: "dropped", key: "tools", entry, starts };
}

function* denyFaults(snapshot: Snapshot, subagent: Subagent): Generator<ToolFault> {
  const denials = subagent.frontmatter.fields.filter(({ key }) => DENY_KEY.test(key));
  if (!denials.length) return;
  const { granted } = toolsOf(snapshot, subagent);
  for (const field of denials) {
    const names = writtenEntries(field).map(({ text }) => meantTool(text));
    const kept = granted.filter((tool) => names.includes(tool));
    if (field.key !== "disallowedTools" && kept.length)
      yield { cause: "wrong-key", field, proper: "disallowedTools", kept };
    if (field.key === "disallowedTools" && names.includes("*") && granted.length) yield { cause: "star-denied", field };
  }
  const missed = deadEntries(subagent, "disallowedTools").filter(
    ({ kind, proper = "" }) => kind !== "removed" && granted.includes(toolNameOf(proper)),
  );
  const entries = missed.filter(({ kind }) => kind === "letter-case");
  if (entries.length) yield { cause: "not-denied", entries };
  for (const entry of missed)
    if (!entries.includes(entry)) yield { cause: "dropped", key: "disallowedTools", entry, starts: true };
}

function meantTool(entry: string): string {
  const name = toolNameOf(entry);
  return toolNameOf(properCase(name) ?? name);
}

/** The tools that a subagent gets although its text, read as its author would, does not ask for them. */
export function unaskedTools(snapshot: Snapshot, subagent: Subagent): string[] {
  const { text } = subagent.content;
  const block = subagent.listed && (fencedBlock(text) ?? subagent.frontmatter.block);
  if (!block) return [];
  const fields = fieldsOf(text, block.yaml);
  const namesIn = (found: Field[]): string[] => found.flatMap(writtenEntries).map(({ text }) => meantTool(text));
  const allowing = fields.filter(({ key, raw }) => ALLOW_KEY.test(key) && raw);
  const allowed = [...namesIn(allowing), ...(fieldOf(subagent, "memory") ? TOOLS.forMemory : [])];
  const denied = namesIn(fields.filter(({ key }) => DENY_KEY.test(key)));
  const asksForAll = !allowing.length || allowed.includes("*");
  const isAsked = (tool: string): boolean =>
    (asksForAll || allowed.includes(tool)) && !denied.includes(tool) && !denied.includes("*");
  return toolsOf(snapshot, subagent).granted.filter((tool) => !isAsked(tool));
}
