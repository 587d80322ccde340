// Adds one entry to a config in YAML, TOML or JSON, and keeps every byte that it has.
import { isDeepStrictEqual } from "node:util";
import { type JsonPath, parseJson } from "../../text/json.ts";
import { library } from "../../text/libraries.ts";
import { lineAt, lineEndOf } from "../../text/text.ts";
import { withValue } from "./json-text.ts";

export interface ConfigEntry {
  /** Where the value goes. The last key does not exist yet, and a number stands for the end of a list. */
  readonly path: JsonPath;
  readonly value: object;
}

interface Format {
  parse(text: string): unknown;
  write(value: object): string;
  add(text: string, entry: ConfigEntry): string | undefined;
}

const YAML: Format = {
  parse: (text) => library("yaml").parse(text, { merge: true }),
  write: (value) => library("yaml").stringify(value, { lineWidth: 0, flowCollectionPadding: false }),
  add: addToYaml,
};

const TOML: Format = {
  parse: (text) => library("smol-toml").parse(text.replace(/^\uFEFF/, "")),
  write: (value) => `${library("smol-toml").stringify(value).trim()}\n`,
  add: (text, { path, value }) => inserted(text, text.length, `\n${TOML.write(nested(path, value))}`),
};

const JSONC: Format = {
  parse: (text) => parseJson(text).value,
  write: (value) => `${JSON.stringify(value, undefined, 2)}\n`,
  add: (text, { path, value }) => withValue(text, path, value),
};

function formatOf(file: string): Format {
  if (file.endsWith(".toml")) return TOML;
  return /\.jsonc?$/.test(file) ? JSONC : YAML;
}

/** The text with the entry added. Undefined if the result would parse to anything but the old config plus that entry. */
export function withEntry(file: string, text: string, entry: ConfigEntry): string | undefined {
  const format = formatOf(file);
  const read = (source: string): object => JSON.parse(JSON.stringify(format.parse(source) ?? {}));
  try {
    const expected = read(text);
    put(expected, entry);
    const result = format.add(text, entry);
    return result !== undefined && isDeepStrictEqual(read(result), expected) ? result : undefined;
  } catch {
    return undefined;
  }
}

/** The entry, written as a config that holds nothing else. */
export function linesOfEntry(file: string, { path, value }: ConfigEntry): string[] {
  return formatOf(file).write(nested(path, value)).trimEnd().split("\n");
}

function nested(path: JsonPath, value: object): object {
  return path.reduceRight((inner: object, key) => (typeof key === "number" ? [inner] : { [key]: inner }), value);
}

function put(holder: object, { path: [key = "", ...rest], value }: ConfigEntry): void {
  const inner = Reflect.get(holder, key);
  if (Array.isArray(holder)) holder.push(value);
  else if (inner && rest.length) put(inner, { path: rest, value });
  else Reflect.set(holder, key, nested(rest, value));
}

function addToYaml(text: string, { path, value }: ConfigEntry): string | undefined {
  const { parseDocument, isCollection, isMap, isNode } = library("yaml");
  const document = parseDocument(text);
  if (!isNode(document.contents)) return inserted(text, text.length, YAML.write(nested(path, value)));

  // The deepest map or list on the way that has members.
  let holder: unknown = document.contents;
  let depth = 0;
  while (isMap(holder)) {
    const inner: unknown = holder.get(path[depth], true);
    if (!isCollection(inner) || !inner.items.length) break;
    holder = inner;
    depth++;
  }
  if (!isCollection(holder) || !holder.range || holder.flow) return undefined;
  const [start, end] = holder.range;
  const indent = /^ */.exec(lineAt(text, start).text)?.[0] ?? "";
  const block = (from: number, margin: string): string =>
    YAML.write(nested(path.slice(from), value)).replace(/^(?=.)/gm, margin);

  // A key with nothing yet, as in `repos: []`.
  const empty: unknown = isMap(holder) ? holder.get(path[depth], true) : undefined;
  if (isNode(empty) && empty.range) {
    const [from, to] = empty.range;
    const bare = (from === to ? text.slice(0, from) : text.slice(0, from).trimEnd()) + text.slice(to);
    return inserted(bare, lineAt(bare, text.lastIndexOf(":", from)).next, block(depth + 1, `${indent}  `));
  }
  return inserted(text, lineAt(text, text.slice(0, end).trimEnd().length - 1).next, block(depth, indent));
}

function inserted(text: string, offset: number, lines: string): string {
  const before = text.slice(0, offset);
  const gap = before && !before.endsWith("\n") ? "\n" : "";
  return before + (gap + lines).replaceAll("\n", lineEndOf(text)) + text.slice(offset);
}
