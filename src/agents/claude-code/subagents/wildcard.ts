// A `*` in `tools`. It is found in the text, since it often keeps the YAML from parsing.

import { replace } from "../../../edits/fixes.ts";
import { type WrittenEntry, writtenEntries } from "../../../loading/definitions/written-entries.ts";
import { parses } from "../../../loading/frontmatter.ts";
import { applyEdits, type Edit } from "../../../snapshot/change.ts";
import type { Content } from "../../../snapshot/content.ts";
import { commentsIn, type Field, fieldNamed } from "../../../text/fields.ts";
import { lineEndOf, type Span } from "../../../text/text.ts";
import { CLAUDE_YAML, frontmatterOf } from "../frontmatter.ts";
import { meansAllTools, properCase, toolNameOf } from "./tools.ts";

export interface Wildcard {
  readonly span: Span;
  /** Removes the field, but not its comments. Undefined if other text has strayed into it. */
  readonly removal?: Edit;
  /** Without the field, the YAML would parse, or would no longer need Claude Code's repair. */
  readonly isOnlyYamlMistake: boolean;
}

export function wildcardOf(content: Content): Wildcard | undefined {
  const { text } = content;
  const frontmatter = frontmatterOf(content);
  const field = fieldNamed(frontmatter.fields, "tools");
  const span = field?.raw.includes("*") ? writtenEntries(field).find((entry) => entry.text === "*") : undefined;
  if (!field || !span) return undefined;
  const removal = removeField(text, field);
  const without =
    frontmatter.state === "valid" || !removal ? frontmatter : CLAUDE_YAML.read(applyEdits(text, [removal]));
  const isOnlyYamlMistake =
    frontmatter.state === "repaired" ? without.state === "valid" : !parses(frontmatter) && parses(without);
  return { span, removal, isOnlyYamlMistake };
}

export function removeField(text: string, field: Field): Edit | undefined {
  // Words such as "except Bash" may stand in the field too. They are prose, and they ask for less than all.
  const isTool = ({ text: entry }: WrittenEntry): boolean =>
    /^(?:\*$|mcp__)/i.test(entry) || meansAllTools(entry) || properCase(toolNameOf(entry)) !== undefined;
  if (!writtenEntries(field).every(isTool)) return undefined;
  const comments = commentsIn(text, field).map(({ start, end }) => text.slice(start, end) + lineEndOf(text));
  return replace(field, comments.join(""));
}
