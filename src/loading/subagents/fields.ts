// The checks that subagents of every agent have in common, whether they are written in YAML or in TOML.

import { addField } from "../../edits/fields.ts";
import { insert, replace } from "../../edits/fixes.ts";
import { nearMiss } from "../../messages/wording.ts";
import type { Consequence, Naming, TextProblem } from "../../model/losses/subagents.ts";
import type { Edit } from "../../snapshot/change.ts";
import { type Field, fieldNamed, pointAt, setField } from "../../text/fields.ts";
import { lineEndOf, type Span } from "../../text/text.ts";
import { type Validator, type Violation, violationsOf } from "../../text/validator.ts";
import { foldKey } from "../../text/values.ts";
import { writeScalar } from "../../text/yaml.ts";
import type { SubagentFlaw } from "./subagent.ts";

/** The top-level fields of a file, with their places. */
export interface Sheet {
  readonly text: string;
  readonly fields: readonly Field[];
  readonly values: Readonly<Record<string, unknown>>;
  readonly isToml?: boolean;
}

/** A field's value, or nothing if there is no such field. */
export function spanOf({ text, fields }: Sheet, key: string): Span | undefined {
  const field = fieldNamed(fields, key);
  return field && pointAt(text, field);
}

export function textProblem(value: unknown): TextProblem | undefined {
  if (value === undefined) return { kind: "missing" };
  if (value === null || value === "") return { kind: "empty" };
  if (typeof value === "string") return undefined;
  if (typeof value === "object") return { kind: "not-text", type: Array.isArray(value) ? "list" : "map" };
  return { kind: "not-text", type: typeof value === "boolean" ? "boolean" : "number" };
}

export function namingOf({ text, fields, isToml }: Sheet, name: string): Naming {
  const value = isToml ? JSON.stringify(name) : writeScalar(name);
  const line = `name${isToml ? " =" : ":"} ${value}`;
  const [field, first] = [fieldNamed(fields, "name"), fields[0]];
  if (field) return { name, line, edit: isToml ? replace(withoutComment(field), value) : setField(text, field, value) };
  if (!first) return { name, line };
  return {
    name,
    line,
    edit: isToml ? insert(first.start, line + lineEndOf(text)) : addField(text, first, "name", value),
  };
}

function withoutComment({ raw, valueSpan: { start } }: Field): Span {
  return { start, end: start + raw.replace(/\s*#[^"']*$/, "").length };
}

export interface NameRule {
  readonly consequence: Consequence;
  problemOf(name: unknown): TextProblem | undefined;
  /** The nearest name that the agent may take. */
  cleaned?(name: string): string;
}

export function nameFlaws(sheet: Sheet, stem: string, rule: NameRule): SubagentFlaw[] {
  const { consequence, problemOf, cleaned = (name: string): string => name } = rule;
  const { name, description } = sheet.values;
  const problem = problemOf(name);
  if (!problem) return [];
  const field = fieldNamed(sheet.fields, "name");
  const miscased = field ? undefined : sheet.fields.find(({ key }) => key.toLowerCase() === "name");
  if (miscased) {
    const misspelt = { key: miscased.key, edit: replace(miscased.keySpan, "name") };
    return [{ cause: "subagent-name", span: miscased.keySpan, data: { consequence, problem, misspelt } }];
  }
  const written = typeof name === "string" ? name : typeof name === "object" ? "" : field?.raw.split(/\s/, 1)[0];
  const proper = [cleaned(written ?? ""), stem].find((candidate) => candidate && !problemOf(candidate));
  const naming = proper === undefined ? undefined : namingOf(sheet, proper);
  // With neither a name nor a description it may be no subagent at all, and a name would not make it load.
  const isInDoubt = (name ?? "") === "" && textProblem(description) !== undefined;
  const data = { consequence, problem, naming: naming && isInDoubt ? { ...naming, edit: undefined } : naming };
  return [{ cause: "subagent-name", span: spanOf(sheet, "name"), data }];
}

export function descriptionFlaws(
  sheet: Sheet,
  consequence: Consequence,
  problem: TextProblem | undefined = textProblem(sheet.values.description),
): SubagentFlaw[] {
  if (!problem) return [];
  const misspelt =
    problem.kind === "missing" ? sheet.fields.find(({ key }) => nearMiss(key, ["description"])) : undefined;
  const data = { consequence, problem, misspelt: misspelt?.key };
  return [{ cause: "subagent-description", span: spanOf(sheet, "description"), data }];
}

/** One violation for each key whose value has the wrong form. */
export function violationsByKey(validate: Validator, { values }: Sheet): Map<string, Violation> {
  return new Map(violationsOf(validate, values).map((violation) => [String(violation.path[0]), violation]));
}

export function shapeFlaws(sheet: Sheet, validate: Validator, consequence: Consequence): SubagentFlaw[] {
  return [...violationsByKey(validate, sheet)].map(([key, violation]) => {
    const field = fieldNamed(sheet.fields, key);
    const edit = field && !sheet.isToml ? reshaped(sheet, field, violation) : undefined;
    return { cause: "subagent-shape", span: field?.keySpan, data: { consequence, violation, edit } };
  });
}

/** Names with commas between become a list, and a colour that YAML takes for a comment gets quotes. */
function reshaped({ text, values }: Sheet, field: Field, { path, requirement }: Violation): Edit | undefined {
  if (path.length > 1 || requirement.kind !== "type") return undefined;
  const value = values[field.key];
  if (requirement.types.includes("string") && /^#[\da-f]{6}$/i.test(field.raw))
    return replace(field.valueSpan, `"${field.raw}"`);
  const names = typeof value === "string" && requirement.types.includes("array") ? value.trim().split(/\s*,\s*/) : [];
  const isList = names.length > 0 && names.every((name) => /^[\w*.:/-]+$/.test(name));
  return isList ? setField(text, field, `[${names.map(writeScalar).join(", ")}]`) : undefined;
}

/** For an agent that skips a subagent with any key but these. `spoken` are those that another flaw speaks for. */
export function unknownKeyFlaws(sheet: Sheet, known: readonly string[], spoken: readonly string[]): SubagentFlaw[] {
  const bySpelling = new Map(known.map((key) => [foldKey(key), key]));
  const spans = new Map(sheet.fields.map(({ key, keySpan }) => [key, keySpan]));
  return Object.keys(sheet.values).flatMap((key): SubagentFlaw[] => {
    if (known.includes(key)) return [];
    const sure = bySpelling.get(foldKey(key));
    const meant = sure ?? nearMiss(key, known) ?? known.find((candidate) => candidate === `model_${key}`);
    const isTaken = meant !== undefined && meant in sheet.values;
    if (spoken.includes(key) || (!isTaken && (meant === "description" || sure === "name"))) return [];
    const span = spans.get(key);
    const edit = span && sure && !isTaken ? replace(span, sure) : undefined;
    return [{ cause: "subagent-key", span, data: { key, meant, isTaken, isSkipped: true, edit } }];
  });
}

/** For an agent that names a subagent after its file, unless it has a name of its own. */
export function optionalName(consequence: Consequence): NameRule {
  return { consequence, problemOf: (name) => (name === undefined || name === "" ? undefined : textProblem(name)) };
}
