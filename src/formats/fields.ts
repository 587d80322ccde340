// Where the top-level fields of a YAML block stand. Read line by line, so that it works on broken YAML too.
import { lineAt, linesOf, type Span } from "./text.ts";

export interface Field extends Span {
  readonly key: string;
  readonly keySpan: Span;
  /** From the first to the last character of the value, continuation lines included. */
  readonly valueSpan: Span;
  /** The value as written. */
  readonly raw: string;
}

const KEY_LINE = /^( *)(["']?)([\w$][\w$. -]{0,80}?)\2[ \t]*:(?:[ \t]+|$)/;

/** A field spans whole lines: its key's and those up to the next key, less trailing blank lines and comments. */
export function fieldsOf(text: string, block: Span): Field[] {
  const found: { key: string; keyStart: number; start: number; end: number; value: number; valueEnd: number }[] = [];
  let indent: string | undefined;
  for (const line of linesOf(text, block)) {
    const [head, spaces = "", quote = "", key = ""] = KEY_LINE.exec(line.text) ?? [];
    const last = found.at(-1);
    const textEnd = line.start + line.text.trimEnd().length;
    if (head !== undefined && spaces === (indent ?? spaces)) {
      indent = spaces;
      const value = Math.min(line.start + head.length, textEnd);
      const keyStart = line.start + spaces.length + quote.length;
      found.push({ key, keyStart, start: line.start, end: line.next, value, valueEnd: textEnd });
    } else if (last && line.text.trim() && !line.text.startsWith(`${indent}#`)) {
      Object.assign(last, { end: line.next, valueEnd: textEnd });
    }
  }
  return found.map(({ key, keyStart, start, end, value, valueEnd }) => ({
    key,
    start,
    end,
    keySpan: { start: keyStart, end: keyStart + key.length },
    valueSpan: { start: value, end: valueEnd },
    raw: text.slice(value, valueEnd),
  }));
}

/** The field that counts: of a repeated key, the last. */
export function fieldNamed(fields: readonly Field[], key: string): Field | undefined {
  return fields.findLast((field) => field.key === key);
}

/** What to point at in a report: the value's first line, or the key if the value starts below it. */
export function pointAt(text: string, field: Field): Span {
  const { start, end } = field.valueSpan;
  const lineEnd = Math.min(end, lineAt(text, start).end);
  return lineEnd > start ? { start, end: lineEnd } : field.keySpan;
}

/** The comments in a field whose value holds no quoted "#". */
export function commentsIn(text: string, field: Field): Span[] {
  return [...linesOf(text, field)].flatMap((line) => {
    const at = line.text.search(/(?<=^|\s)#/);
    return at < 0 ? [] : [{ start: line.start + at, end: line.end }];
  });
}

/** Gives a field another value, which must be valid YAML. A comment after the old one stays. */
export function setField(text: string, field: Field, value: string): Span & { text: string } {
  const { start } = field.valueSpan;
  const old =
    /^(?:"(?:[^"\\]|\\.)*"|'(?:[^']|'')*')(?=\s+#|$)/.exec(field.raw)?.[0] ?? field.raw.replace(/(?:^|\s+)#.*$/, "");
  const [before, after] = [text[start - 1] === ":" ? " " : "", !old && field.raw ? " " : ""];
  return { start, end: start + old.length, text: before + value + after };
}
