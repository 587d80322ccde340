// Checks a file's fields against an agent's table: the keys that it lacks, misspells or may not have, and each value.
import { replace } from "../../edits/fixes.ts";
import type { Consequence } from "../../model/losses/definitions.ts";
import { fieldNamed } from "../../text/fields.ts";
import { nearMiss } from "../../text/fuzzy.ts";
import type { Span } from "../../text/text.ts";
import { foldKey, isRecord } from "../../text/values.ts";
import { checkCut, checkValue, type FoundMistake } from "./check-values.ts";
import type { Header } from "./definition.ts";
import { type DefinitionFormat, type FieldRule, MANUAL_KEY, switchOf } from "./table.ts";

export function checkFields(header: Header, format: DefinitionFormat, stem: string): FoundMistake[] {
  const { fields: rules, otherKeys, foreignKeys = [] } = format;
  // The keys that are not in the table. A key is removed from this set once it has been reported.
  const others = new Set(
    Object.keys(header.values).filter((key) => !Object.hasOwn(rules, key) && !foreignKeys.includes(key)),
  );
  const wrapped = otherKeys === "skipped" ? wrappedFields(header, format, others) : undefined;
  if (wrapped) return [wrapped];

  // A file has few of a table's keys. An absent one matters only if it is required, or may stand elsewhere.
  const mayStray = others.size > 0 || header.values.metadata !== undefined;
  const keys = Object.keys(rules).filter((key) => mayStray || header.values[key] !== undefined || rules[key]?.missing);
  const found = keys.flatMap((key) => {
    const rule = rules[key] as FieldRule;
    const isAbsent = header.values[key] === undefined;
    const elsewhere = isAbsent ? writtenElsewhere(header, key, rule, others) : undefined;
    const mistake = elsewhere ?? checkValue(header, key, rule, stem);
    return mistake ?? (rule.cut && checkCut(header, key, rule.cut)) ?? [];
  });
  return otherKeys ? [...found, ...unknownKeys(header, format, others, otherKeys)] : found;
}

/** A key that matters and is not there may be misspelt, or stand under `metadata`. */
function writtenElsewhere(header: Header, key: string, rule: FieldRule, others: Set<string>): FoundMistake | undefined {
  const consequence = rule.missing ?? rule.misspelt;
  if (!consequence) return undefined;
  const matters = (value: unknown): boolean => {
    if (rule.missing) return value !== undefined;
    return rule.default === undefined ? Boolean(value) : switchOf(value) === !rule.default;
  };
  const field = header.fields.find(({ key: found }) => others.has(found) && isSpellingOf(key, rule, found));
  if (field && matters(header.values[field.key])) {
    others.delete(field.key);
    const span = field.keySpan;
    return { mistake: { kind: "misspelt", key, found: field.key }, consequence, span, edits: [replace(span, key)] };
  }
  // Any other key under `metadata` may well be data of the team's own.
  const parent = key === "description" || key === MANUAL_KEY ? fieldNamed(header.fields, "metadata") : undefined;
  if (!parent || !isRecord(header.values.metadata) || !matters(header.values.metadata[key])) return undefined;
  const start = parent.valueSpan.start + Math.max(0, parent.raw.indexOf(key));
  const span = { start, end: start + key.length };
  return { mistake: { kind: "nested", key, keys: [key], parent: parent.key }, consequence, span };
}

function isSpellingOf(key: string, { alias }: FieldRule, found: string): boolean {
  const wanted = foldKey(key);
  const written = foldKey(found.replaceAll(" ", ""));
  // Many short words are one letter from "name".
  return written === wanted || alias?.test(written) || (key.length > 4 && nearMiss(written, [wanted]) !== undefined);
}

/** A table such as `[agent]` around fields that belong at the top. To rename it would only hide them elsewhere. */
function wrappedFields(header: Header, { fields }: DefinitionFormat, others: Set<string>): FoundMistake | undefined {
  for (const parent of others) {
    const inner = header.values[parent];
    const keys = Object.keys(isRecord(inner) && parent !== "metadata" ? inner : {});
    const [key] = keys;
    const belongs = (name: string): boolean => Object.hasOwn(fields, name) && !fieldNamed(header.fields, name);
    if (key === undefined || !keys.every(belongs)) continue;
    return {
      mistake: { kind: "nested", key, keys, parent },
      consequence: "skipped",
      span: keySpansOf(header).get(parent),
    };
  }
  return undefined;
}

function* unknownKeys(
  header: Header,
  { fields }: DefinitionFormat,
  others: Set<string>,
  consequence: Consequence,
): Generator<FoundMistake> {
  if (!others.size) return;
  const spans = keySpansOf(header);
  const known = new Map(Object.keys(fields).map((key) => [foldKey(key), key]));
  const unknown: string[] = [];
  for (const found of others) {
    const folded = foldKey(found);
    const aliased = Object.keys(fields).find((key) => fields[key]?.alias?.test(folded));
    const key = known.get(folded) ?? aliased ?? known.get(nearMiss(folded, known.keys()) ?? `model${folded}`);
    const span = spans.get(found);
    const isTaken = key !== undefined && key in header.values;
    const isHarmless = consequence === "ignored" && (header.values[found] === null || (isTaken && !aliased));
    // A near miss of these two beside the real one is a key of the team's own.
    if (key === undefined || key === "name" || key === "description") unknown.push(found);
    else if (!isHarmless) {
      // A key that was ignored would take effect, and nobody has tried the file with it.
      const edits = span && known.has(folded) && !isTaken ? [replace(span, key)] : undefined;
      const mistake = { kind: "misspelt", key, found, isTaken } as const;
      yield { mistake, consequence, span, edits, isGuess: consequence === "ignored" };
    }
  }
  // Fields that were written for another agent are one mistake, not one for each key.
  if (unknown[0] !== undefined && consequence !== "ignored")
    yield { mistake: { kind: "unknown-keys", keys: unknown }, consequence, span: spans.get(unknown[0]) };
}

/** Where each top-level key stands, that of a `[table]` in TOML included. */
function keySpansOf({ text, fields, isToml }: Header): Map<string, Span> {
  const tables = isToml ? [...text.matchAll(/(?<=^\[\[?)[\w-]+/gm)].reverse() : [];
  return new Map([
    ...tables.map(({ 0: key, index }) => [key, { start: index, end: index + key.length }] as const),
    ...fields.map(({ key, keySpan }) => [key, keySpan] as const),
  ]);
}
