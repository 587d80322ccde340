// Checks the value of one field against its rule in an agent's table, and repairs it where the meaning is plain.

import { insert, replace } from "../../edits/fixes.ts";
import type { Consequence, FieldMistake, NameForm } from "../../model/losses/definitions.ts";
import type { Edit } from "../../snapshot/change.ts";
import { addField, type Field, fieldNamed, setField } from "../../text/fields.ts";
import { lineEndOf } from "../../text/text.ts";
import { type JsonType, type Requirement, stringListMistake } from "../../text/validator.ts";
import { isRecord, textOf } from "../../text/values.ts";
import { quoteScalar, writeScalar } from "../../text/yaml.ts";
import { type Header, type Repair, spanOf } from "./definition.ts";
import { type FieldRule, type FieldType, switchOf } from "./table.ts";

export interface FoundMistake extends Repair {
  readonly mistake: FieldMistake;
  readonly consequence: Consequence;
}

const TYPES: Record<FieldType, { readonly json: JsonType; fits(value: unknown): boolean }> = {
  text: { json: "string", fits: (value) => typeof value === "string" },
  number: { json: "number", fits: (value) => typeof value === "number" },
  count: { json: "integer", fits: (value) => Number.isInteger(value) && Number(value) >= 1 },
  boolean: { json: "boolean", fits: (value) => typeof value === "boolean" },
  switch: { json: "boolean", fits: (value) => switchOf(value) !== undefined },
  list: { json: "array", fits: Array.isArray },
  names: { json: "array", fits: (value) => !stringListMistake("", value) },
  map: { json: "object", fits: isRecord },
  null: { json: "null", fits: (value) => value === null },
};

const NAME_FORMS: Record<NameForm, (name: string) => boolean> = {
  dash: (name) => name.startsWith("-"),
  colon: (name) => name.normalize("NFKC").includes(":"),
  "not-slug": (name) => !/^[a-z\d_-]+$/.test(name),
  "not-plain": (name) => !/^[a-z\d-]+$/.test(name),
  "not-word": (name) => !/^[\p{L}\p{N}_:.-]+$/u.test(name),
  "not-ascii": (name) => !/^[A-Za-z\d][\w .:-]*$/.test(name),
  "not-lower-case": (name) => !/^[a-z\d]+(?:-[a-z\d]+)*$/.test(name),
};

export function typesOf(rule: FieldRule): readonly FieldType[] {
  return [rule.type ?? []].flat();
}

/** `stem` is the name of the file or of its folder. */
export function checkValue(header: Header, key: string, rule: FieldRule, stem: string): FoundMistake | undefined {
  const value = header.values[key];
  const mistake = mistakeIn(key, rule, value);
  if (!mistake) return undefined;
  const isBlank = value === "" && mistake.kind === "empty";
  const ofValue = isBlank ? rule.blank : rule.else;
  const consequence = value === undefined ? rule.missing : (ofValue ?? "skipped");
  // To ignore a field that has no value loses nothing.
  if (!consequence || (consequence === "ignored" && value === null)) return undefined;
  const found = { mistake, consequence, span: spanOf(header, key) };
  if (key === "name") return withName(found, header, rule, stem);
  const field = header.isToml || consequence === "ignored" ? undefined : fieldNamed(header.fields, key);
  return field ? repaired(found, header, field, rule) : found;
}

function mistakeIn(key: string, rule: FieldRule, value: unknown): FieldMistake | undefined {
  if (value === undefined) return { kind: "missing", key };
  if (value === "" && rule.blank) return { kind: "empty", key };
  const { oneOf, pattern, max = Infinity } = rule;
  const types = typesOf(rule);
  const text = typeof value === "string" ? value : undefined;
  const isAccepted =
    (!types.length && !oneOf && !pattern) ||
    types.some((type) => TYPES[type].fits(value)) ||
    (text !== undefined && (oneOf?.includes(text) || pattern?.test(text)));
  if (!isAccepted) return wrongType(key, rule, value);

  const badValue = rule.test?.(value);
  if (badValue) return { kind: "value", key, badValue };
  if (text === undefined) return undefined;
  if (text.length > max && [...text].length > max) return { kind: "too-long", key, limit: max };
  const form = rule.refuses?.find((refused) => NAME_FORMS[refused](text));
  return form && { kind: form, key };
}

function wrongType(key: string, rule: FieldRule, value: unknown): FieldMistake {
  const types = typesOf(rule);
  const wantsText = types.length ? types[0] === "text" && !types.includes("list") : rule.pattern !== undefined;
  if (wantsText && value === null) return { kind: "empty", key };
  if (wantsText && typeof value !== "string") return { kind: "not-text", key, type: typeNameOf(value) };
  const inList = types.includes("names") ? stringListMistake(key, value) : undefined;
  return { kind: "value", key, badValue: inList ?? { path: [key], requirement: requirementOf(rule, value) } };
}

function typeNameOf(value: unknown): "list" | "map" | "number" | "boolean" {
  if (typeof value === "object") return Array.isArray(value) ? "list" : "map";
  return typeof value === "boolean" ? "boolean" : "number";
}

function requirementOf(rule: FieldRule, value: unknown): Requirement {
  const types = typesOf(rule).filter((type) => type !== "null");
  if (rule.oneOf) return { kind: "one-of", values: rule.oneOf };
  if (types.includes("count") && Number.isInteger(value)) return { kind: "bound", comparison: ">=", limit: 1 };
  if (types.length) return { kind: "type", types: types.map((type) => TYPES[type].json) };
  return { kind: "pattern", pattern: rule.pattern?.source ?? "" };
}

function repaired(found: FoundMistake, { text, values }: Header, field: Field, rule: FieldRule): FoundMistake {
  const { key, raw } = field;
  const value = values[key];
  const types = typesOf(rule);
  const write = (yaml: string): FoundMistake => ({ ...found, edits: [setField(text, field, yaml)] });

  if (found.mistake.kind === "empty" && /^#[^\n]+$/.test(raw)) {
    // After "# " comes a real comment, such as a reminder to write the text.
    const isValue = rule.isProse ? !raw.startsWith("# ") : rule.pattern?.test(raw);
    const edits = isValue ? [replace(field.valueSpan, quoteScalar(raw))] : undefined;
    return { ...found, mistake: { kind: "comment", key }, edits };
  }
  // Only a value on one line is surely text that YAML took for something else.
  const isPlainLine = !/\n| #|^["'!&*]/.test(raw) && (rule.isProse || textOf(value) === raw);
  if (found.mistake.kind === "not-text") return isPlainLine && !rule.pattern ? write(quoteScalar(raw)) : found;
  if (types.includes("boolean") && switchOf(value) !== undefined) return write(String(switchOf(value)));

  const wantsList = types.includes("list") || types.includes("names");
  const names = wantsList && typeof value === "string" ? value.trim().split(/\s*,\s*/) : [];
  const isList = names.length > 0 && names.every((name) => /^[\w*.:/-]+$/.test(name));
  return isList ? write(`[${names.map(writeScalar).join(", ")}]`) : found;
}

/** Adds the nearest name that the agent takes. To replace one that is written is a guess, since others may call it. */
function withName(found: FoundMistake, header: Header, rule: FieldRule, stem: string): FoundMistake {
  const { name: value = null, description } = header.values;
  const raw = typeof value === "object" ? "" : (fieldNamed(header.fields, "name")?.raw.split(/\s/, 1)[0] ?? "");
  const written = typeof value === "string" ? value : raw;
  const tidy = written.replace(/\s*[:：﹕︓]+\s*/g, "-").replace(/^-+/, "");
  const candidates = [tidy, tidy.toLowerCase().replace(/[\s./]+/g, "-"), stem];
  const name = candidates.find((candidate) => candidate && !mistakeIn("name", rule, candidate));
  if (name === undefined) return found;

  const isMissing = value === null || value === "";
  // With neither a name nor a description it may be no definition at all, and a name would not make it load.
  const needsDescription = isMissing && (typeof description !== "string" || description === "");
  const line = `name${header.isToml ? " =" : ":"} ${nameAsWritten(header, name)}`;
  return {
    ...found,
    mistake: { ...found.mistake, suggestion: { name, line, needsDescription, written } } as FieldMistake,
    edits: needsDescription ? undefined : setName(header, name),
    isGuess: !isMissing && textOf(value) !== name,
  };
}

function nameAsWritten({ isToml }: Header, name: string): string {
  return isToml ? JSON.stringify(name) : writeScalar(name);
}

export function setName(header: Header, name: string): Edit[] | undefined {
  const { text, fields, isToml } = header;
  const [first] = fields;
  const field = fieldNamed(fields, "name");
  const value = nameAsWritten(header, name);
  if (!first) return undefined;
  if (!isToml) return [field ? setField(text, field, value) : addField(text, first, "name", value)];
  if (!field) return [insert(first.start, `name = ${value}${lineEndOf(text)}`)];
  const { start } = field.valueSpan;
  return [replace({ start, end: start + field.raw.replace(/\s*#[^"']*$/, "").length }, value)];
}

/** Unquoted prose in which YAML takes " #12" for a comment, or a first word such as "!important" for a tag. */
export function checkCut(
  { text, fields, values }: Header,
  key: string,
  consequence: Consequence,
): FoundMistake | undefined {
  const field = fieldNamed(fields, key);
  const read = values[key];
  if (!field || typeof read !== "string" || /^["'|>*]|^!!/.test(field.raw.trimStart())) return undefined;
  // A comment on a line of its own is meant as one, and so is an anchor that has an alias.
  const raw = field.raw.split(/\n[ \t]*#/, 1)[0]?.trimEnd() ?? "";
  const found = /^[&!]\S+|(?<=[ \t])#.*/.exec(raw);
  if (!found) return undefined;
  const { 0: cut, index } = found;
  if (read.includes(cut.trimEnd()) || /^#\s*lint-instructions-/.test(cut)) return undefined;
  if (cut.startsWith("&") && fields.some((other) => other.raw.includes(`*${cut.slice(1)}`))) return undefined;
  const { start } = field.valueSpan;
  const lines = raw.split("\n").flatMap((line) => line.trim() || []);
  const space = text[start - 1] === ":" ? " " : "";
  return {
    mistake: { kind: "cut", key, read, by: index ? "comment" : "marker" },
    consequence,
    span: { start: start + index, end: start + index + cut.length },
    edits: [replace({ start, end: start + raw.length }, space + quoteScalar(lines.join(" ")))],
  };
}
