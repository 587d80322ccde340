import type { Node, ParseError } from "jsonc-parser";
import { library } from "./libraries.ts";
import { replaceSpans, type Span, startOf } from "./text.ts";

export type JsonPath = readonly (string | number)[];

export interface JsonMistake extends Span {
  readonly kind: "comment" | "trailing-comma" | "syntax";
  /** For "syntax": the full-width characters that stand for JSON's own, if nothing else is wrong. */
  readonly wide?: readonly WideCharacter[];
}

interface WideCharacter extends Span {
  readonly found: string;
  /** What belongs there. */
  readonly text: string;
}

interface Json {
  /** What is meant, with comments and trailing commas passed over. Undefined after a "syntax" mistake. */
  readonly value: unknown;
  /** Everything that strict JSON forbids, in order. Readers differ in which they put up with. */
  readonly mistakes: readonly JsonMistake[];
}

// The scanner's token kinds are a const enum, which cannot be imported file by file.
const OPEN_BRACE = 1;
const CLOSE_BRACE = 2;
const OPEN_BRACKET = 3;
const CLOSE_BRACKET = 4;
const COMMA = 5;
const LINE_COMMENT = 12;
const BLOCK_COMMENT = 13;
const LINE_BREAK = 14;
const TRIVIA = 15;
const END = 17;

const MAX_DEPTH = 64;

/** Parses JSON, with a BOM or without. Never throws. */
export function parseJson(text: string): Json {
  const source = blankBom(text);
  const strict = tryParse(source);
  if (strict !== undefined) return { value: strict, mistakes: [] };

  const mistakes = lenienciesIn(source);
  const cleaned = replaceSpans(source, mistakes, ({ length }) => " ".repeat(length));
  const value = tryParse(cleaned);
  if (value !== undefined) return { value, mistakes };

  const wide = wideCharactersIn(cleaned);
  const [first] = wide;
  if (first) return { value, mistakes: [{ kind: "syntax", start: first.start, end: first.end, wide }] };

  const errors: ParseError[] = [];
  treeOf(cleaned, errors);
  const { offset = 0, length = 0 } = errors[0] ?? {};
  return { value, mistakes: [{ kind: "syntax", start: offset, end: offset + length }] };
}

const STRING_OR_WIDE = /"(?:\\.|[^"\\\n])*"?|[：，\u3000\u00A0]/g;

function wideCharactersIn(source: string): WideCharacter[] {
  const wide: WideCharacter[] = [];
  const mended = source.replace(STRING_OR_WIDE, (found, start: number) => {
    if (found.startsWith('"')) return found;
    const text = found.normalize("NFKC");
    wide.push({ start, end: start + 1, found, text });
    return text;
  });
  return wide.length && tryParse(mended) !== undefined ? wide : [];
}

export interface JsonPlace {
  readonly value: Span;
  readonly key?: Span;
  /** The same key further up, whose value is lost: of a repeated key, the last counts. */
  readonly overriddenKey?: Span;
}

/** Where the value at `path` stands, and its key if it has one. */
export function locateJson(text: string, path: JsonPath): JsonPlace | undefined {
  return jsonLocator(text)(path);
}

/** Gives the path of the innermost key or value that stands at an offset. */
export function jsonPathFinder(text: string): (offset: number) => JsonPath {
  const { findNodeAtOffset, getNodePath } = library("jsonc-parser");
  const root = treeOf(blankBom(text), []);
  return (offset) => {
    const node = root && findNodeAtOffset(root, offset);
    return node ? getNodePath(node) : [];
  };
}

/** Like `locateJson`, for many paths into one text, which is parsed when the first is asked for. */
export function jsonLocator(text: string): (path: JsonPath) => JsonPlace | undefined {
  let tree: { root?: Node } | undefined;
  return (path) => {
    tree ??= { root: treeOf(blankBom(text), []) };
    let node = tree.root;
    let members: Node[] = [];
    for (const step of path) {
      const children = node?.children ?? [];
      members =
        node?.type === "object" ? children.filter((member) => member.children?.[0]?.value === String(step)) : [];
      node = node?.type === "array" ? children[Number(step)] : members.at(-1)?.children?.[1];
    }
    const [key, overriddenKey] = [-1, -2].map((index) => members.at(index)?.children?.[0]);
    return (
      node && { value: spanOf(node), key: key && spanOf(key), overriddenKey: overriddenKey && spanOf(overriddenKey) }
    );
  };
}

/** The parser recurses, so the text is cut where it nests too deep. That can lose a position, but never affects validity. */
function treeOf(source: string, errors: ParseError[]): Node | undefined {
  const { createScanner, parseTree } = library("jsonc-parser");
  const scanner = createScanner(source, true);
  const closers: number[] = [];
  for (let kind: number = scanner.scan(); kind !== END && closers.length < MAX_DEPTH; kind = scanner.scan()) {
    if (kind === OPEN_BRACE || kind === OPEN_BRACKET) closers.push(kind === OPEN_BRACE ? CLOSE_BRACE : CLOSE_BRACKET);
    else if (kind === closers.at(-1)) closers.pop();
  }
  return parseTree(source.slice(0, scanner.getPosition()), errors, { allowTrailingComma: true });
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

function lenienciesIn(source: string): JsonMistake[] {
  const mistakes: JsonMistake[] = [];
  const scanner = library("jsonc-parser").createScanner(source);
  let comma: number | undefined;
  for (let kind: number = scanner.scan(); kind !== END; kind = scanner.scan()) {
    const start = scanner.getTokenOffset();
    if (kind === LINE_COMMENT || kind === BLOCK_COMMENT) {
      mistakes.push({ kind: "comment", start, end: Math.min(source.length, scanner.getPosition()) });
    } else if (kind !== LINE_BREAK && kind !== TRIVIA) {
      if (comma !== undefined && (kind === CLOSE_BRACE || kind === CLOSE_BRACKET)) {
        mistakes.push({ kind: "trailing-comma", start: comma, end: comma + 1 });
      }
      comma = kind === COMMA ? start : undefined;
    }
  }
  return mistakes.sort((a, b) => a.start - b.start);
}
