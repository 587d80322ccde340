import type { TomlError } from "smol-toml";
import type { AST } from "toml-eslint-parser";
import type { JsonPath, JsonPlace } from "./json.ts";
import { library } from "./libraries.ts";
import { lineAt, linesOf, type Span, startOf } from "./text.ts";

type TomlResult =
  | { readonly kind: "value"; readonly value: Record<string, unknown> }
  | { readonly kind: "invalid"; readonly span: Span }
  /** Past our limits on length or nesting. */
  | { readonly kind: "unchecked" };

const MAX_TOML_LENGTH = 256 * 1024;
const MAX_DEPTH = 64;

/** Parses TOML, with a BOM or without. Never throws. */
export function parseToml(text: string): TomlResult {
  if (text.length > MAX_TOML_LENGTH) return { kind: "unchecked" };
  const options = { integersAsBigInt: "asNeeded", maxDepth: MAX_DEPTH } as const;
  try {
    return { kind: "value", value: library("smol-toml").parse(text.slice(startOf(text)), options) };
  } catch (error) {
    const { message, line, column } = error as TomlError;
    if (message.includes("excessively nested")) return { kind: "unchecked" };
    const { start, end } = [...linesOf(text)][line - 1] ?? { start: text.length, end: text.length };
    return { kind: "invalid", span: { start: Math.min(start + column - 1, end), end } };
  }
}

/** Where each value and key of a valid document stands. It is parsed, with positions, when the first is asked for. */
export function tomlLocator(text: string): (path: JsonPath) => JsonPlace | undefined {
  let places: ReadonlyMap<string, JsonPlace> | undefined;
  return (path) => {
    places ??= placesIn(text);
    return places.get(path.join("\0"));
  };
}

function placesIn(text: string): Map<string, JsonPlace> {
  const { getStaticTOMLValue } = library("toml-eslint-parser");
  const places = new Map<string, JsonPlace>();
  const spanOf = ({ range: [start, end] }: AST.TOMLNode): Span => ({ start, end });
  // A table such as `a` in `[a.b]` has no place of its own, and gets the first that names it.
  const addKey = (path: JsonPath, { keys }: AST.TOMLKey, value: AST.TOMLNode): void => {
    let index = keys.length;
    for (let length = path.length; length > 0 && index > 0; length--) {
      const key = typeof path[length - 1] === "string" ? keys[--index] : undefined;
      const id = path.slice(0, length).join("\0");
      if (length === path.length || !places.has(id)) places.set(id, { value: spanOf(value), key: key && spanOf(key) });
    }
  };
  const visit = (node: AST.TOMLNode, path: JsonPath): void => {
    if (node.type === "TOMLTable") {
      addKey(node.resolvedKey, node.key, node.key);
      for (const member of node.body) visit(member, node.resolvedKey);
    } else if (node.type === "TOMLKeyValue") {
      const inner = [...path, ...getStaticTOMLValue(node.key)];
      addKey(inner, node.key, node.value);
      visit(node.value, inner);
    } else if (node.type === "TOMLArray") {
      for (const [index, element] of node.elements.entries()) {
        places.set([...path, index].join("\0"), { value: spanOf(element) });
        visit(element, [...path, index]);
      }
    } else if ("body" in node) {
      for (const member of node.body) visit(member, path);
    }
  };
  const tree = treeOf(text);
  if (tree) visit(tree, []);
  return places;
}

/** Gives the path of the innermost key or value that stands at an offset. Its list indexes are strings. */
export function tomlPathFinder(text: string): (offset: number) => JsonPath {
  const places = [...placesIn(text)];
  return (offset) => {
    const holds = (span?: Span): boolean => span !== undefined && span.start <= offset && offset < span.end;
    const [id] = places.find(([, { key }]) => holds(key)) ?? places.findLast(([, { value }]) => holds(value)) ?? [];
    return id?.split("\0") ?? [];
  };
}

/** A `key = value` statement. It spans whole lines. */
export interface Assignment extends Span {
  /** Without its quotes. Empty unless it is one plain word, as a dotted key is not. */
  readonly key: string;
  readonly keySpan: Span;
  /** The `[table]` header above it, if there is one. */
  readonly table?: TableHeader;
}

interface TableHeader extends Span {
  readonly text: string;
}

export interface Outline {
  readonly headers: readonly TableHeader[];
  readonly assignments: readonly Assignment[];
}

const STRING_COMMENT_OR_BRACKET = /"""(?:\\.|[^\\])*?"{3,5}|'''.*?'{3,5}|"(?:\\.|[^"\\])*"|'[^']*'|#[^\n]*|[[\]{}\n]/gs;

/** Where the statements of a valid document stand. This also runs on healthy files, so it avoids the slower parser. */
export function outlineToml(text: string): Outline {
  const headers: TableHeader[] = [];
  const assignments: Assignment[] = [];
  for (const { start, end } of statementsOf(text)) {
    const line = lineAt(text, start).text;
    const header = /^\s*(\[[^\]]*\]\]?)/.exec(line)?.[1];
    if (header) headers.push({ start, end, text: header });
    if (header || !/^\s*[^\s#]/.test(line)) continue;
    const [, lead = "", key = ""] = /^(\s*["']?)([\w-]+)["']?\s*=/.exec(line) ?? [];
    const keySpan = { start: start + lead.length, end: start + lead.length + key.length };
    assignments.push({ start, end, key, keySpan, table: headers.at(-1) });
  }
  return { headers, assignments };
}

/** A statement ends at a line end that is in no string and no brackets. */
function* statementsOf(text: string): Generator<Span> {
  let start = startOf(text);
  let depth = 0;
  for (const { 0: token, index } of text.matchAll(STRING_COMMENT_OR_BRACKET)) {
    if (token === "[" || token === "{") depth++;
    else if (token === "]" || token === "}") depth--;
    else if (token === "\n" && depth === 0) {
      yield { start, end: index + 1 };
      start = index + 1;
    }
  }
  if (start < text.length) yield { start, end: text.length };
}

/** Only `parseToml` decides whether a file is valid. If this second parser fails, only positions are lost. */
function treeOf(text: string): AST.TOMLProgram | undefined {
  try {
    return library("toml-eslint-parser").parseTOML(startOf(text) ? ` ${text.slice(1)}` : text, { tomlVersion: "1.1" });
  } catch {
    return undefined;
  }
}
