// Where the top-level fields of a YAML block stand: by the parser, or line by line if the block is broken.

import type { Pair, ParsedNode } from "yaml";
import type { JsonPath, JsonPlace } from "./json.ts";
import { library } from "./libraries.ts";
import { type Line, lineAt, lineEndOf, linesOf, type Span } from "./text.ts";
import { plainPairs } from "./yaml.ts";
import { yamlDocuments } from "./yaml-document.ts";

export interface Field extends Span {
  readonly key: string;
  /** Without its quotes. */
  readonly keySpan: Span;
  /** From the colon's blanks to the end of the value's last line, with a comment that stands there. */
  readonly valueSpan: Span;
  /** The value as written. */
  readonly raw: string;
}

type Placed = Omit<Field, "raw">;

/**
 * A field spans whole lines, from its key's to its value's last. Only in a block that is one `{ flow: map }` does it
 * span just its key and value.
 */
export function fieldsOf(text: string, block: Span): Field[] {
  if (plainPairs(text.slice(block.start, block.end))) return plainFields(text, block);
  return (parsedFields(text, block) ?? fieldsByLine(text, block)).map((field) => ({
    ...field,
    raw: text.slice(field.valueSpan.start, field.valueSpan.end),
  }));
}

/** Each line is `key: some words`. */
function plainFields(text: string, block: Span): Field[] {
  return Array.from(linesOf(text, block), (line) => {
    const { start, next: end } = line;
    const colon = text.indexOf(":", start);
    const valueSpan = { start: colon + ": ".length, end: textEndOf(line) };
    const raw = text.slice(valueSpan.start, valueSpan.end);
    return { key: text.slice(start, colon), start, end, keySpan: { start, end: colon }, valueSpan, raw };
  });
}

/** Undefined unless the block is a valid map. */
function parsedFields(text: string, block: Span): Placed[] | undefined {
  const yaml = text.slice(block.start, block.end);
  const [document, second] = yamlDocuments(yaml) ?? [];
  const map = document?.contents;
  if (second || document?.errors.length || !library("yaml").isMap(map)) return undefined;
  const shift = ({ start, end }: Span): Span => ({ start: block.start + start, end: block.start + end });
  return map.items.map((pair) => {
    const field = placePair(yaml, pair as ParsedPair, map.flow === true);
    return { key: field.key, ...shift(field), keySpan: shift(field.keySpan), valueSpan: shift(field.valueSpan) };
  });
}

type ParsedPair = Pair<ParsedNode, ParsedNode | null>;

function placePair(yaml: string, { key, value, srcToken }: ParsedPair, isFlow: boolean): Placed {
  const keyStart = key.range[0];
  const keyEnd = endOf(yaml, key);
  const quote = /["']/.test(yaml.charAt(keyStart)) && keyEnd > keyStart ? 1 : 0;
  const named = {
    key: library("yaml").isScalar(key) ? String(key.source) : yaml.slice(keyStart, keyEnd),
    keySpan: { start: keyStart + quote, end: keyEnd - quote },
  };
  const colon = srcToken?.sep?.find(({ type }) => type === "map-value-ind");
  const afterColon = colon ? colon.offset + 1 : keyEnd;
  const last = Math.max(afterColon, value ? endOf(yaml, value) : 0);
  const start = srcToken?.start.find(({ type }) => /^(?:explicit-key-ind|anchor|tag)$/.test(type))?.offset ?? keyStart;
  if (isFlow) return { ...named, start, end: last, valueSpan: valueBetween(yaml, afterColon, last) };
  const lastLine = lineAt(yaml, last);
  const valueSpan = valueBetween(yaml, afterColon, Math.max(last, textEndOf(lastLine)));
  return { ...named, start: lineAt(yaml, start).start, end: lastLine.next, valueSpan };
}

/** Where a node's own text ends. The parser counts the blank lines and comments below a block as part of it. */
function endOf(yaml: string, node: ParsedNode): number {
  const { isCollection, isPair } = library("yaml");
  const item = isCollection(node) && !node.flow ? node.items.at(-1) : undefined;
  if (item) return endOf(yaml, (isPair(item) ? (item.value ?? item.key) : item) as ParsedNode);
  let end = node.range[1];
  while (end > 0 && " \t\r\n".includes(yaml.charAt(end - 1))) end--;
  return end;
}

function valueBetween(text: string, afterColon: number, end: number): Span {
  let start = afterColon;
  while (start < end && " \t".includes(text.charAt(start))) start++;
  return { start, end };
}

function textEndOf(line: Line): number {
  return line.start + line.text.trimEnd().length;
}

/** After an anchor or a tag: a quoted key, or a plain one in any script, which no indicator starts. */
const KEY_LINE =
  /^( *)((?:[&!]\S* )?)(?:"((?:[^"\\]|\\.){0,1024})"|'((?:[^']|''){0,1024})'|((?:[^\s\-?:,[\]{}#&*!|>'"%@`]|[-?:]\S)(?:[^#]|(?<! )#){0,1024}?)) {0,80}:(?=[ \t]|$)/;
const EXPLICIT_KEY_LINE = /^( *)(\? +)(?:"([^"]*)"|'([^']*)'|(\S+(?: [^\s#]+){0,80}))/;

/** A line that looks like a key, at the first key's indentation, starts a field. Any other line continues the last field. */
export function fieldsByLine(text: string, block: Span): Placed[] {
  // Lines mean nothing in a flow map.
  if (/^\{[^{].*\}$/s.test(text.slice(block.start, block.end).trim())) return [];
  const fields: Placed[] = [];
  let indent: string | undefined;
  let openFlow: number | undefined;
  for (const line of linesOf(text, block)) {
    const [head, spaces = "", lead = "", double, single, plain] =
      KEY_LINE.exec(line.text) ?? EXPLICIT_KEY_LINE.exec(line.text) ?? [];
    if (head !== undefined && spaces === (indent ?? spaces)) {
      indent = spaces;
      const key = double ?? single ?? plain ?? "";
      const keyStart = line.start + spaces.length + lead.length + (plain ? 0 : 1);
      const valueSpan = valueBetween(text, line.start + head.length, textEndOf(line));
      fields.push({
        key,
        start: line.start,
        end: line.next,
        keySpan: { start: keyStart, end: keyStart + key.length },
        valueSpan,
      });
      if (text[valueSpan.start] === "{" && !line.text.includes("}")) openFlow = fields.length;
      continue;
    }
    // A closing brace shows that the last "keys" were inside an unindented `{ flow: map }`, so drop them.
    if (openFlow && line.text.trimStart().startsWith("}")) {
      fields.length = openFlow;
      openFlow = undefined;
    }
    const last = fields.at(-1);
    if (!last || !line.text.trim() || line.text.startsWith(`${indent}#`)) continue;
    const isExplicitValue = text.startsWith(`${indent}? `, last.start) && line.text.startsWith(`${indent}:`);
    const start = isExplicitValue ? line.start + line.text.indexOf(":") + 1 : last.valueSpan.start;
    fields[fields.length - 1] = { ...last, end: line.next, valueSpan: valueBetween(text, start, textEndOf(line)) };
  }
  return fields;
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

/** Where a value inside a field stands. `path` starts with the field's key. Undefined behind an alias. */
export function locateInField(text: string, field: Field, path: JsonPath): JsonPlace | undefined {
  const { isMap, isNode, isScalar } = library("yaml");
  const yaml = text.slice(field.start, field.end);
  const [document] = yamlDocuments(yaml) ?? [];
  const [value, parent] = [path, path.slice(0, -1)].map((steps) => document?.getIn(steps, true));
  if (document?.errors.length || !isNode(value)) return undefined;
  const spanOf = (node: unknown): Span => ({
    start: field.start + (node as ParsedNode).range[0],
    end: field.start + endOf(yaml, node as ParsedNode),
  });
  // Whatever replaced this value would take the comment after its `|` too.
  if (/^[|>].*#/.test(text.slice(spanOf(value).start, field.end))) return undefined;
  const key = isMap(parent) ? parent.items.find((pair) => pair.value === value)?.key : undefined;
  return { value: spanOf(value), key: isScalar(key) ? spanOf(key) : undefined };
}

/** The comments in a field whose value holds no quoted "#". */
export function commentsIn(text: string, field: Field): Span[] {
  return [...linesOf(text, field)].flatMap((line) => {
    const at = line.text.search(/(?<=^|\s)#/);
    return at < 0 ? [] : [{ start: line.start + at, end: line.end }];
  });
}

/** Puts a new field above another. The value must be valid YAML. */
export function addField(text: string, above: Field, key: string, value: string): Span & { text: string } {
  const { start } = above;
  const indent = /^ */.exec(text.slice(start, above.keySpan.start))?.[0];
  const isInFlowMap = text[start - 1] !== "\n";
  return { start, end: start, text: `${indent}${key}: ${value}${isInFlowMap ? ", " : lineEndOf(text)}` };
}

/** Gives a field another value, which must be valid YAML. Comments before and after the old one stay. */
export function setField(text: string, field: Field, value: string): Span & { text: string } {
  const comments = /^(?:\s*#.*\r?\n)+\s*(?=[^\s#])/.exec(field.raw)?.[0] ?? "";
  const start = field.valueSpan.start + comments.length;
  const raw = field.raw.slice(comments.length);
  const old = /^\s*#/.test(raw)
    ? ""
    : (/^(?:"(?:[^"\\]|\\.)*"|'(?:[^']|'')*')(?=\s+#|$)/.exec(raw)?.[0] ?? raw.replace(/(?<=\S)\s+#.*$/, ""));
  const after = !old && raw.startsWith("#") ? " " : "";
  return { start, end: start + old.length, text: separatorBefore(text, field, start) + value + after };
}

/** An explicit key, or one in a flow map, may stand without a colon. */
function separatorBefore(text: string, field: Field, value: number): string {
  if (text.slice(field.keySpan.end, value).includes(":")) return text[value - 1] === ":" ? " " : "";
  const indent = /^( *)\? /.exec(text.slice(field.start, value))?.[1];
  return indent === undefined ? ": " : `${lineEndOf(text)}${indent}: `;
}
