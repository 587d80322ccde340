// A safe fix leaves alone every value and every line that its finding does not name. This checks that by parsing the
// result again, so it does not depend on the code that built the fix.

import { isDeepStrictEqual } from "node:util";
import { indexBy } from "../collections.ts";
import { applyEdits, type Edit } from "../snapshot/change.ts";
import { type Field, fieldsOf } from "../text/fields.ts";
import { fencedBlock } from "../text/frontmatter.ts";
import { type JsonPath, jsonPathFinder, parseJson } from "../text/json.ts";
import { lineAt, linesOf, type Span, startOf } from "../text/text.ts";
import { parseToml, tomlPathFinder } from "../text/toml.ts";
import { mapOf, parseYaml } from "../text/yaml.ts";

interface Format {
  /** Undefined if the text does not parse. */
  parse(text: string): unknown;
  /** Gives the path of the key or value that stands at an offset. */
  pathsIn(text: string): (offset: number) => JsonPath;
}

const JSON_FORMAT: Format = { parse: (text) => parseJson(text).value, pathsIn: jsonPathFinder };

const TOML_FORMAT: Format = {
  parse(text) {
    const toml = parseToml(text);
    return toml.kind === "value" ? toml.value : undefined;
  },
  pathsIn: tomlPathFinder,
};

const YAML_FORMAT: Format = {
  parse: (text) => mapOf(parseYaml(text)),
  pathsIn(text) {
    const fields = fieldsOf(text, { start: 0, end: text.length });
    return (offset) => fields.filter(({ start, end }) => start <= offset && offset < end).map(({ key }) => key);
  },
};

const FORMATS = new Map([
  ["json", JSON_FORMAT],
  ["jsonc", JSON_FORMAT],
  ["toml", TOML_FORMAT],
  ["yaml", YAML_FORMAT],
  ["yml", YAML_FORMAT],
]);

/** No setting that we repair lies deeper, and a deeper walk could overflow the stack. */
const MAX_DEPTH = 32;

function formatOf(path: string): Format | undefined {
  return FORMATS.get(path.slice(path.lastIndexOf(".") + 1));
}

export function isSettingsFile(path: string): boolean {
  return formatOf(path) !== undefined;
}

/**
 * Whether a JSON, TOML or YAML file loses a value that none of the findings at `named` is about. A value may become an
 * item of a list or, in JSON, be wrapped in a new object, as long as it keeps its own key and those above it.
 */
export function losesOtherValue(path: string, text: string, edits: readonly Edit[], named: readonly Span[]): boolean {
  const format = formatOf(path);
  const before = format?.parse(text);
  if (!format || before === undefined) return false;
  const after = format.parse(applyEdits(text, edits));
  if (after === undefined) return true;

  const unmatched = indexBy(leavesOf(after), identityOf);
  const takeMatch = (leaf: Leaf): boolean => {
    const candidates = unmatched.get(identityOf(leaf)) ?? [];
    const at = candidates.findIndex((other) => keepsKeys(leaf.path, other.path, format));
    if (at >= 0) candidates.splice(at, 1);
    return at >= 0;
  };
  const missing = leavesOf(before).filter((leaf) => !takeMatch(leaf));
  if (!missing.length) return false;
  const pathAt = format.pathsIn(text);
  const own = new Set(named.map(({ start }) => pathAt(start).join("\0")));
  const isNamed = ({ path: steps }: Leaf): boolean => steps.some((_, at) => own.has(steps.slice(0, at + 1).join("\0")));
  return !missing.every(isNamed);
}

interface Leaf {
  readonly path: JsonPath;
  readonly value: unknown;
}

function leavesOf(root: unknown): Leaf[] {
  // A YAML alias can make a list hold itself.
  const visited = new Set<object>();
  const visit = (value: unknown, path: JsonPath): Leaf[] => {
    if (typeof value !== "object" || value === null || value instanceof Date) return [{ path, value }];
    if (visited.has(value) || path.length > MAX_DEPTH) return [];
    visited.add(value);
    const entries = Array.isArray(value) ? [...value.entries()] : Object.entries(value);
    return entries.flatMap(([step, inner]) => visit(inner, [...path, step]));
  };
  return visit(root, []);
}

function keysOf(path: JsonPath): string[] {
  return path.filter((step) => typeof step === "string");
}

function identityOf({ path, value }: Leaf): string {
  return [keysOf(path).at(-1), typeof value, String(value)].join("\0");
}

function keepsKeys(before: JsonPath, after: JsonPath, format: Format): boolean {
  const old = keysOf(before);
  const now = keysOf(after);
  // In TOML and YAML, a new header or indent takes in the values below it by accident.
  return old.every((key) => now.includes(key)) && (format === JSON_FORMAT || old.length === now.length);
}

/** Whether the edits change another frontmatter key, or lose a line, outside `named`: the span of the finding. */
export function changesMoreThanNamed(text: string, edits: readonly Edit[], named: Span | undefined): boolean {
  if (changesOtherField(text, edits, named)) return true;
  const removals = edits.filter(({ start, end }) => start < end);
  if (!removals.length) return false;
  const lines = named && { start: lineAt(text, named.start).start, end: lineAt(text, named.end).end };
  return losesLine(text, edits, fieldAt(text, named) ?? lines);
}

/** Whether a key of the frontmatter, other than the one that is named, gets another value. */
export function changesOtherField(text: string, edits: readonly Edit[], named: Span | undefined): boolean {
  const block = text.startsWith("---", startOf(text)) ? fencedBlock(text) : undefined;
  if (!block || edits.every(({ start }) => start >= block.end)) return false;
  const own = fieldAt(text, named)?.key;
  const before = valuesIn(text) ?? {};
  const after = valuesIn(applyEdits(text, edits));
  return Object.keys(before).some((key) => key !== own && !isDeepStrictEqual(before[key], after?.[key]));
}

function fieldAt(text: string, span: Span | undefined): Field | undefined {
  const block = fencedBlock(text);
  if (!span || !block || span.start >= block.end) return undefined;
  return fieldsOf(text, block.yaml).find(({ start, end }) => start <= span.start && span.start < end);
}

function valuesIn(text: string): Record<string, unknown> | undefined {
  const block = fencedBlock(text)?.yaml;
  return block && mapOf(parseYaml(text.slice(block.start, block.end)));
}

/**
 * A line may move, or gain quotes and indentation. It is lost if an edit removes all of it and no edit restores its words.
 */
function losesLine(text: string, edits: readonly Edit[], own: Span | undefined): boolean {
  const written = lettersOf(edits.map((edit) => edit.text).join(""));
  return edits.some(({ start, end }) =>
    [...linesOf(text, { start: lineAt(text, start).start, end: lineAt(text, end).end })].some((line) => {
      const isTaken = start <= line.start + line.text.search(/\S/) && line.start + line.text.trimEnd().length <= end;
      const isOwn = own !== undefined && own.start <= line.start && line.start < own.end;
      return isTaken && !isOwn && !written.includes(lettersOf(line.text));
    }),
  );
}

function lettersOf(text: string): string {
  return text.replace(/[\s!-/:-@[-`{-~：]+/g, "");
}
