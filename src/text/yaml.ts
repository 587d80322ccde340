import type { Document } from "yaml";
import { library } from "./libraries.ts";
import { isRecord } from "./values.ts";
import { MAX_YAML_LENGTH, yamlDocuments } from "./yaml-document.ts";

/** How often one anchor may be repeated, through other aliases too. */
const MAX_ALIAS_REPEATS = 100;
/** The most aliases, and keys that are lists or maps, in one document. For each, the parser goes through every anchor. */
const MAX_LOOKUPS = 1000;
/** The most nodes, with aliases expanded. A key that is a list or a map counts extra, as it is turned back into text. */
const MAX_NODES = 500_000;
const COLLECTION_KEY_WEIGHT = 4;

export interface YamlMistake {
  readonly message: string;
  readonly offset: number;
}

export type YamlResult =
  | { readonly kind: "value"; readonly value: unknown }
  | { readonly kind: "invalid"; readonly mistake: YamlMistake }
  /** Past our limits on length, nesting or aliases. */
  | { readonly kind: "unchecked" };

interface YamlOptions {
  readonly uniqueKeys?: boolean;
  /** Passes over errors, by their message, that some other parser does not raise. */
  readonly tolerate?: RegExp;
}

const UNCHECKED = { kind: "unchecked" } as const;

/** Parses YAML 1.2. Never throws. Unless told otherwise, a repeated key keeps its last value. */
export function parseYaml(text: string, options: YamlOptions = {}): YamlResult {
  if (text.length > MAX_YAML_LENGTH) return UNCHECKED;
  const plain = plainPairs(text);
  if (plain) return { kind: "value", value: plain };
  const [document, second] = yamlDocuments(text) ?? [];
  if (!document) return UNCHECKED;
  const { isTooInvolved, repeatedKey } = survey(document);
  const mistakes = document.errors.map(({ message, pos }) => ({ message, offset: pos[0] }));
  if (second) mistakes.push({ message: "Source contains multiple documents", offset: second.range[0] });
  const first = mistakes.find(({ message }) => !options.tolerate?.test(message));
  const mistake =
    options.uniqueKeys && repeatedKey && !(first && first.offset < repeatedKey.offset) ? repeatedKey : first;
  if (mistake) return { kind: "invalid", mistake };
  return isTooInvolved ? UNCHECKED : resolve(document, text);
}

const PLAIN_PAIR = /^([A-Za-z][\w-]{0,80}): ([A-Za-z\u3041-\u9FFF][^\p{Cc}:#]*)$/u;
const NOT_A_STRING = /^(?:true|false|null)$/i;

/** Most frontmatter is lines of `key: some words`, which mean what they say. It is spared loading the parser. */
export function plainPairs(text: string): Record<string, string> | undefined {
  const pairs: Record<string, string> = {};
  for (const line of text.replace(/\r?\n$/, "").split(/\r?\n/)) {
    const { 1: key = "", 2: value = "" } = PLAIN_PAIR.exec(line) ?? [];
    const isRepeated = Object.hasOwn(pairs, key);
    if (!key || isRepeated || value.endsWith(" ") || NOT_A_STRING.test(key) || NOT_A_STRING.test(value))
      return undefined;
    pairs[key] = value;
  }
  return pairs;
}

function survey(document: Document.Parsed): { isTooInvolved: boolean; repeatedKey?: YamlMistake } {
  const { isAlias, isCollection, isPair, isScalar } = library("yaml");
  const anchored = new Map<string | undefined, number>();
  let lookups = 0;
  let offset = Infinity;
  const sizeOf = (node: unknown): number => {
    if (isAlias(node) || (isPair(node) && isCollection(node.key))) lookups++;
    if (isAlias(node)) return anchored.get(node.source) ?? 1;
    if (isPair(node))
      return sizeOf(node.key) * (isCollection(node.key) ? COLLECTION_KEY_WEIGHT : 1) + sizeOf(node.value);
    if (!isCollection(node)) return 1;
    const keys = new Set<unknown>();
    let size = 1;
    for (const item of node.items) {
      size += sizeOf(item);
      if (!isPair(item) || !isScalar(item.key)) continue;
      if (keys.has(item.key.value)) offset = Math.min(offset, item.key.range?.[0] ?? 0);
      keys.add(item.key.value);
    }
    anchored.set(node.anchor, size);
    return size;
  };
  return {
    isTooInvolved: sizeOf(document.contents) > MAX_NODES || lookups > MAX_LOOKUPS,
    repeatedKey: offset < Infinity ? { message: "Map keys must be unique", offset } : undefined,
  };
}

function resolve(document: Document.Parsed, text: string): YamlResult {
  try {
    return { kind: "value", value: document.toJS({ maxAliasCount: MAX_ALIAS_REPEATS }) };
  } catch (thrown) {
    const { message } = thrown as Error;
    // A map that merges itself has no end, whatever the size of the stack.
    if (thrown instanceof RangeError || message.includes("Excessive alias")) return UNCHECKED;
    const alias = /^Unresolved alias.*?: (.*)/.exec(message)?.[1];
    return { kind: "invalid", mistake: { message, offset: Math.max(0, alias ? text.indexOf(`*${alias}`) : 0) } };
  }
}

/** Undefined unless the text has parsed, and is a map. */
export function mapOf(result: YamlResult | undefined): Record<string, unknown> | undefined {
  return result?.kind === "value" && isRecord(result.value) ? result.value : undefined;
}

/** One line of text as a quoted scalar, in the style that needs the fewest escapes. */
export function quoteScalar(text: string): string {
  return /["\\]/.test(text) && !/[\n\r]/.test(text) ? `'${text.replaceAll("'", "''")}'` : JSON.stringify(text);
}

/** One line of text as a scalar that reads back as that string, quoted only if need be. */
export function writeScalar(text: string): string {
  return mapOf(parseYaml(`key: ${text}`))?.key === text ? text : quoteScalar(text);
}
