import { fieldOf, type Subagent } from "../../src/agents/claude-code/subagents/subagents.ts";
import { pointAt } from "../../src/formats/fields.ts";
import type { Span } from "../../src/formats/text.ts";
import type { Report } from "../../src/model/report.ts";

/** Where a finding in a subagent's or a skill's file stands. */
export function at(
  { path, seenAs }: { path: string; seenAs: string },
  span?: Span,
): Pick<Report, "path" | "span" | "link"> {
  return { path, span, link: seenAs === path ? undefined : seenAs };
}

/** At a field's value, or at the top of the file if there is no such field. */
export function atField(subagent: Subagent, key: string): Pick<Report, "path" | "span" | "link"> {
  const field = fieldOf(subagent, key);
  return at(subagent, field && pointAt(subagent.content.text, field));
}

export const SKIPS = "Claude Code skips this subagent";
