// Our own repair of frontmatter that is not valid YAML. It rewrites only the values that do not parse.

import { replace } from "../../edits/fixes.ts";
import type { FrontmatterMistake } from "../../model/losses/frontmatter.ts";
import { applyEdits, type Edit } from "../../snapshot/change.ts";
import { type Field, fieldsOf } from "../../text/fields.ts";
import type { FrontmatterBlock } from "../../text/frontmatter.ts";
import { lineSpanAt } from "../../text/text.ts";
import { mapOf, quoteScalar } from "../../text/yaml.ts";
import { type FrontmatterReader, parses } from "../frontmatter.ts";
import { namesTools, PROSE_KEYS } from "./keys.ts";
import { mergeProse } from "./prose.ts";
import { rewriteField, rewriteLines, unquotedItem } from "./values.ts";

export interface RepairableMistake extends FrontmatterMistake {
  /** Edits that keep the meaning. Set only if they make the whole block valid. */
  readonly edits?: readonly Edit[];
}

/** Each field is parsed on its own, so a block with more is left to its author. */
const MAX_FIELDS = 200;

/** For a block that the agent cannot parse at all. There are no edits unless they make all of it valid. */
export function repairYaml(text: string, block: FrontmatterBlock, reader: FrontmatterReader): RepairableMistake {
  const written = fieldsOf(text, block.yaml);
  const fields = written.length > MAX_FIELDS ? [] : mergeProse(text, written, reader.keys);
  const broken = fields.filter((field) => field.isMerged || ownValue(text, field, reader) === undefined);
  const edits = broken.flatMap((field) => rewriteField(text, field, field === fields.at(-1), reader));
  // What the agent's own repair would have mended, had it been alone, is not the mistake to point at.
  const culprit = broken.find((field) => field.raw.includes("\n") || !loadsAlone(text, field, reader)) ?? broken[0];
  if (!culprit) return syntaxMistake(text, block, reader);
  const wide = /^[ \t]*(?:- *)?(?=[\u3000\u00A0])/m.exec(culprit.raw);
  const mistake = { kind: "yaml", edits: madeValid(text, edits, reader) } as const;
  if (wide && !PROSE_KEYS.includes(culprit.key)) {
    const start = culprit.valueSpan.start + wide.index + wide[0].length;
    return { ...mistake, detail: "wide-character", span: { start, end: start + 1 }, found: text[start] };
  }
  const item = PROSE_KEYS.includes(culprit.key) ? undefined : unquotedItem(text, culprit, reader);
  if (item) return { ...mistake, detail: "needs-quotes", span: lineSpanAt(text, item.start) };
  const span = lineSpanAt(text, culprit.start);
  if (namesTools(culprit.raw)) return { ...mistake, detail: "swallows-tools", span };
  return { ...mistake, detail: culprit.raw.includes("\n") ? "lines" : "needs-quotes", span };
}

function syntaxMistake(text: string, block: FrontmatterBlock, reader: FrontmatterReader): RepairableMistake {
  const { message = "", offset = 0 } = reader.read(text).error ?? {};
  const { fields } = reader.read(text);
  const span = lineSpanAt(text, Math.min(offset, block.yaml.end - 1));
  const field = fields.find(({ start }) => start === span.start);
  return field && field !== fields.find(({ key }) => key === field.key)
    ? { kind: "yaml", detail: "repeated-key", span }
    : { kind: "yaml", detail: "syntax", span, found: message.split(/[;\n]/, 1)[0] };
}

function madeValid(text: string, edits: Edit[], reader: FrontmatterReader): Edit[] | undefined {
  return edits.length && reader.read(applyEdits(text, edits)).state === "valid" ? edits : undefined;
}

/**
 * For a block that loads thanks to the agent's repair: valid YAML with the same values. But Claude Code's repair also
 * takes the comment in `tools: Read # not Bash` for more tools, so only names and prose keep what follows a "#".
 */
export function strictEdits(text: string, reader: FrontmatterReader): Edit[] | undefined {
  const { fields, values } = reader.read(text);
  if (fields.length > MAX_FIELDS) return undefined;
  const edits = fields.flatMap((field) => {
    const own = ownValue(text, field, reader);
    const read = values[field.key];
    if (field.raw.includes("\n")) return own ? [] : rewriteLines(text, field, reader);
    const keepsText = field.key === "name" || PROSE_KEYS.includes(field.key);
    if (own && (!keepsText || typeof read !== "string" || own.value === read.trimEnd())) return [];
    return [replace(field.valueSpan, quoteScalar(field.raw))];
  });
  return madeValid(text, edits, reader);
}

/** What a field holds when parsed on its own. Undefined if it does not parse. */
function ownValue(text: string, field: Field, { parse }: FrontmatterReader): { value: unknown } | undefined {
  const values = mapOf(parse(text.slice(field.start, field.end)));
  return values && { value: values[field.key] };
}

function loadsAlone(text: string, field: Field, reader: FrontmatterReader): boolean {
  return parses(reader.read(`---\n${text.slice(field.start, field.end)}\n---`));
}
