// Entries of a list of tools that resolve to nothing, and what each was meant to be.

import { once } from "../../../collections.ts";
import type { Header } from "../../../loading/definitions/definition.ts";
import { entrySpans } from "../../../loading/definitions/written-entries.ts";
import type { DeadTool } from "../../../model/losses/subagents.ts";
import type { Field } from "../../../text/fields.ts";
import { nearMiss } from "../../../text/fuzzy.ts";
import type { Span } from "../../../text/text.ts";
import { REMOVED_TOOLS, TOOLS } from "../vocabulary.ts";
import { KNOWN_TOOLS, meansAllTools, properCase, toolEntries, toolNameOf } from "./tools.ts";

export type DeadEntry = DeadTool & { readonly span: Span };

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
export function deadEntries({ values }: Header, field: Field): DeadEntry[] {
  const written = once(() => entrySpans(field));
  return [...new Set(toolEntries(values[field.key]))].flatMap((text) => {
    const dead = classify(text);
    if (!dead) return [];
    const span = written().get(text);
    if (span) return [{ ...dead, text, span }];
    // A comment that the repair pass took for tools goes with the mistake in the YAML that causes it.
    return field.raw.includes("#") ? [] : [{ span: field.valueSpan, text, kind: dead.kind }];
  });
}
