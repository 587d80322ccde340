import type { Node, ParseError } from "jsonc-parser";
import { withinLimits } from "./deadline.ts";
import { library } from "./libraries.ts";
import { type Span, startOf } from "./text.ts";

export type JsonPath = readonly (string | number)[];

export interface JsonFault extends Span {
  readonly kind: "comment" | "trailing-comma" | "syntax";
}

export interface Json {
  /** What is meant, with comments and trailing commas passed over. Undefined after a "syntax" fault. */
  readonly value: unknown;
  /** Everything that strict JSON forbids, in order. Readers differ in which they put up with. */
  readonly faults: readonly JsonFault[];
}

// The scanner's token kinds are a const enum, which cannot be imported file by file.
const [CLOSE_BRACE, CLOSE_BRACKET, COMMA, LINE_COMMENT, BLOCK_COMMENT, LINE_BREAK, TRIVIA, END] = [
  2, 4, 5, 12, 13, 14, 15, 17,
];

/** Parses JSON, with a BOM or without. Never throws. */
export function parseJson(text: string): Json {
  const source = blankBom(text);
  const strict = tryParse(source);
  if (strict !== undefined) return { value: strict, faults: [] };

  const faults = lenienciesIn(source);
  let [cleaned, copiedUpTo] = ["", 0];
  for (const { start, end } of faults) {
    [cleaned, copiedUpTo] = [cleaned + source.slice(copiedUpTo, start) + " ".repeat(end - start), end];
  }
  cleaned += source.slice(copiedUpTo);
  const value = tryParse(cleaned);
  if (value !== undefined) return { value, faults };

  const { parseTree } = library("jsonc-parser");
  const errors: ParseError[] = [];
  withinLimits(cleaned.length, () => parseTree(cleaned, errors));
  const { offset = 0, length = 0 } = errors[0] ?? {};
  return { value, faults: [{ kind: "syntax", start: offset, end: offset + length }] };
}

/** Where the value at `path` stands, and its key if it has one. */
export function locateJson(text: string, path: JsonPath): { value: Span; key?: Span } | undefined {
  const { parseTree, findNodeAtLocation } = library("jsonc-parser");
  const tree = withinLimits(text.length, () => parseTree(blankBom(text), [], { allowTrailingComma: true }));
  const node = tree && findNodeAtLocation(tree, [...path]);
  const key = node?.parent?.type === "property" ? node.parent.children?.[0] : undefined;
  return node && { value: spanOf(node), key: key && spanOf(key) };
}

function spanOf(node: Node): Span {
  return { start: node.offset, end: node.offset + node.length };
}

/** A space in its place keeps every offset. */
function blankBom(text: string): string {
  return startOf(text) ? ` ${text.slice(1)}` : text;
}

function tryParse(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

function lenienciesIn(source: string): JsonFault[] {
  const faults: JsonFault[] = [];
  const scanner = library("jsonc-parser").createScanner(source);
  let comma: number | undefined;
  for (let kind: number = scanner.scan(); kind !== END; kind = scanner.scan()) {
    const start = scanner.getTokenOffset();
    if (kind === LINE_COMMENT || kind === BLOCK_COMMENT) {
      faults.push({ kind: "comment", start, end: Math.min(source.length, scanner.getPosition()) });
    } else if (kind !== LINE_BREAK && kind !== TRIVIA) {
      if (comma !== undefined && (kind === CLOSE_BRACE || kind === CLOSE_BRACKET)) {
        faults.push({ kind: "trailing-comma", start: comma, end: comma + 1 });
      }
      comma = kind === COMMA ? start : undefined;
    }
  }
  return faults.sort((a, b) => a.start - b.start);
}
