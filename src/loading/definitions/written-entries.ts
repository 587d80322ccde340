import type { Field } from "../../text/fields.ts";
import type { Span } from "../../text/text.ts";

export interface WrittenEntry extends Span {
  readonly text: string;
}

/** The entries of a list of tools as they stand in the file, without quotes, brackets, bullets and comments. */
export function writtenEntries(field: Field): WrittenEntry[] {
  const tokens = field.raw.matchAll(/(?<=^|\s)#.*|(?:\([^)\n]*\)?|[^, \r\n(["'\]])+/g);
  return [...tokens].flatMap(({ 0: token, index }) => {
    const text = token.trim();
    const start = field.valueSpan.start + index + token.indexOf(text);
    const isBullet = text === "*" && /\n[ \t]*\* \w$/.test(field.raw.slice(Math.max(0, index - 40), index + 3));
    return isBullet || /^(?:#|-?$|[|>][+-]?$)/.test(text) ? [] : [{ text, start, end: start + text.length }];
  });
}

/** Where each entry stands, by its text. Of two that are equal, the last. */
export function entrySpans(field: Field): Map<string, Span> {
  return new Map(writtenEntries(field).map(({ text, start, end }) => [text, { start, end }]));
}
