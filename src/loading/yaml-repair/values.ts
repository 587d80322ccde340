// Writes a value that does not parse so that it does.

import { replace } from "../../edits/fixes.ts";
import type { Edit } from "../../snapshot/change.ts";
import type { Field } from "../../text/fields.ts";
import { type Line, lineEndOf, linesOf, type Span } from "../../text/text.ts";
import { quoteScalar } from "../../text/yaml.ts";
import type { FrontmatterReader } from "../frontmatter.ts";
import { holdsField, LIST_KEYS, namesTools, PROSE_KEYS } from "./keys.ts";
import type { MergedField } from "./prose.ts";

export function rewriteField(text: string, field: MergedField, isLast: boolean, reader: FrontmatterReader): Edit[] {
  if (!field.raw.includes("\n")) {
    const isList = LIST_KEYS.includes(field.key) && /^["'].*,/.test(field.raw);
    const list = `[${field.raw}]`;
    return [replace(field.valueSpan, isList && reader.parse(list).kind === "value" ? list : quoted(field.raw))];
  }
  if (!PROSE_KEYS.includes(field.key)) return rewriteLines(text, field, reader);
  // With the closing --- forgotten, the "value" is the body, up to its first horizontal rule.
  const mayBeBody = isLast && /\n\r?\n\S/.test(field.raw) && !field.raw.includes("<example>");
  return mayBeBody || namesTools(field.raw) || holdsField(field.raw, reader.keys) ? [] : [blockScalar(text, field)];
}

function quoted(raw: string): string {
  return quoteScalar(withoutOuterQuotes(raw));
}

function withoutOuterQuotes(raw: string): string {
  const [, quote, inner = raw] = /^(["'])(.*)\1$/s.exec(raw) ?? [];
  // In `"Strict" or "lax"` the quotes at the ends belong to the words.
  return quote && new RegExp(`^[^${quote}]*\\S${quote}\\s`).test(inner) ? raw : inner;
}

function blockScalar(text: string, field: Field): Edit {
  const eol = lineEndOf(text);
  const [first = "", ...rest] = withoutOuterQuotes(field.raw).split(/\r?\n/);
  const margin = rest.reduce((least, line) => (line.trim() ? Math.min(least, line.search(/[^ \t]/)) : least), Infinity);
  const indent = `${/^ */.exec(text.slice(field.start, field.keySpan.start))?.[0]}  `;
  const hasHeader = /^[|>][+-]?\s*$/.test(first);
  const lines = [...(hasHeader || !first ? [] : [first]), ...rest.map((line) => line.slice(margin))];
  const body = lines.map((line) => (line.trim() ? indent + line : "")).join(eol);
  const space = text[field.valueSpan.start - 1] === ":" ? " " : "";
  return replace(field.valueSpan, `${space}${hasHeader ? first.trim() : "|-"}${eol}${body}`);
}

/** A list or a map: mends its indentation, and quotes the items and values that need it. */
export function rewriteLines(text: string, field: Span, reader: FrontmatterReader): Edit[] {
  return [...linesOf(text, field)].slice(1).flatMap((line: Line) => {
    // A Markdown bullet is an alias to YAML.
    const bullet = /^(\s*)\* (?=\w)/.exec(line.text)?.[1];
    if (bullet !== undefined)
      return [replace({ start: line.start, end: line.start + bullet.length + 1 }, `${spaces(bullet)}-`)];
    const { margin, head, value, isBroken } = itemOn(line, reader);
    const indent = spaces(margin);
    if (isBroken) return [replace(line, indent + head + quoted(value))];
    return indent === margin ? [] : [replace({ start: line.start, end: line.start + margin.length }, indent)];
  });
}

/** The first line of a list or a map whose value needs quotes. */
export function unquotedItem(text: string, field: Span, reader: FrontmatterReader): Line | undefined {
  return [...linesOf(text, field)].slice(1).find((line) => itemOn(line, reader).isBroken);
}

function itemOn(
  line: Line,
  { parse }: FrontmatterReader,
): Record<"margin" | "head" | "value", string> & { isBroken: boolean } {
  const [, margin = "", head = "", raw = ""] = /^(\s*)((?:- )?(?:[\w-]+: )?) *(.*)$/s.exec(line.text) ?? [];
  const value = raw.trimEnd();
  return { margin, head, value, isBroken: head !== "" && parse(head + value).kind === "invalid" };
}

function spaces(indentation: string): string {
  return indentation.replace(/[\t\u3000]/g, "  ").replaceAll("\u00A0", " ");
}
