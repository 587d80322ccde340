// What goes wrong with a skill's fields, whichever agent reads them.

import { addField } from "../../edits/fields.ts";
import { replace } from "../../edits/fixes.ts";
import { nearMiss } from "../../messages/wording.ts";
import type { FieldProblem, HeaderProblem, SkillEffect, SkillFlaw } from "../../model/losses/skills.ts";
import type { Edit } from "../../snapshot/change.ts";
import type { Content } from "../../snapshot/content.ts";
import { type Field, fieldNamed, pointAt, setField } from "../../text/fields.ts";
import { foldKey, isRecord, textOf } from "../../text/values.ts";
import { quoteScalar, writeScalar } from "../../text/yaml.ts";
import { cutValue } from "../cut-value.ts";
import type { Frontmatter, FrontmatterReader } from "../frontmatter.ts";
import { frontmatterFault } from "../frontmatter-faults.ts";

export const MANUAL_KEY = "disable-model-invocation";
export const MENU_KEY = "user-invocable";

/** By these a block further down is known for frontmatter. */
const IDENTIFYING_KEYS = ["name", "description", "when_to_use", "argument-hint", "allowed-tools", MANUAL_KEY, MENU_KEY];

/** A skill's text, and its frontmatter as one agent reads it. */
export interface Header extends Frontmatter {
  readonly text: string;
}

export function headerBy(reader: FrontmatterReader, content: Content): Header {
  return { ...reader.of(content), text: content.text };
}

/** As Claude Code reads a switch. Undefined if it is neither on nor off. */
export function switchOf(value: unknown): boolean | undefined {
  const word = textOf(value)?.trim().toLowerCase() ?? "";
  return ["true", "yes", "on", "1"].includes(word) || (["false", "no", "off", "0"].includes(word) ? false : undefined);
}

export function unreadHeader(
  content: Content,
  reader: FrontmatterReader,
  effect: SkillEffect,
): SkillFlaw<HeaderProblem & { kind: "frontmatter" }> | undefined {
  const fault = frontmatterFault(content, reader, IDENTIFYING_KEYS);
  return fault && { problem: { kind: "frontmatter", fault }, effect, span: fault.span, edits: fault.edits };
}

/** The agent drops the skill for what this field holds. */
export function refusedField(header: Header, key: string, problem: HeaderProblem | FieldProblem): SkillFlaw {
  const field = fieldNamed(header.fields, key);
  return { problem, effect: "dropped", span: field && pointAt(header.text, field) };
}

export function wrongType(header: Header, key: string, wanted: "text" | "map" | "switch" | "names"): SkillFlaw {
  const field = fieldNamed(header.fields, key);
  const meant = wanted === "switch" ? switchOf(header.values[key]) : undefined;
  const edit =
    field &&
    (wanted === "text"
      ? quoted(header, field)
      : meant === undefined
        ? undefined
        : setField(header.text, field, String(meant)));
  return { ...refusedField(header, key, { kind: "field-type", key, wanted }), edits: edit && [edit] };
}

/** Only a value on one line is surely text that YAML took for something else. */
function quoted({ text, values }: Header, field: Field): Edit | undefined {
  const isOneLine = !field.raw.includes("\n") && !/ #|^["'!&*]/.test(field.raw) && values[field.key] !== null;
  return isOneLine ? setField(text, field, quoteScalar(field.raw)) : undefined;
}

/** The folder's name is what the agents that need no `name` call it. */
export function missingName(header: Header, folder: string): SkillFlaw {
  const { text, fields } = header;
  const [first] = fields;
  const [own, misspelt] = [fieldNamed(fields, "name"), misspeltField(header, "name")];
  const name = writeScalar(folder);
  const edit = own
    ? setField(text, own, name)
    : misspelt
      ? replace(misspelt.keySpan, "name")
      : first && addField(text, first, "name", name);
  const span = (own ?? misspelt)?.keySpan;
  return { problem: { kind: "no-name", folder }, effect: "dropped", span, edits: edit && [edit] };
}

/** The field that is meant to be `key`, where that is missing. */
function misspeltField({ fields }: Header, key: string, aliases: readonly string[] = []): Field | undefined {
  // Many short words are one letter from "name".
  const isNear = (found: string): boolean =>
    found === foldKey(key) || (key.length > 4 && nearMiss(found, [foldKey(key)]) !== undefined);
  const isCutShort = (found: string): boolean => key === MANUAL_KEY && /^disabled?model(?:inv|$)/.test(found);
  if (fieldNamed(fields, key)) return undefined;
  return fields.find((field) => {
    const found = foldKey(field.key.replaceAll(" ", ""));
    return aliases.includes(field.key) || isCutShort(found) || isNear(found);
  });
}

function misspelt(field: Field, key: string, effect: SkillEffect): SkillFlaw<FieldProblem> {
  const problem = { kind: "misspelt", key, found: field.key } as const;
  return { problem, effect, span: field.keySpan, edits: [replace(field.keySpan, key)] };
}

function nested({ fields, values }: Header, key: string, effect: SkillEffect): SkillFlaw<FieldProblem> | undefined {
  const field = fieldNamed(fields, "metadata");
  if (!field || key in values || !isRecord(values.metadata) || !values.metadata[key]) return undefined;
  const start = field.valueSpan.start + Math.max(0, field.raw.indexOf(key));
  return { problem: { kind: "nested", key, parent: field.key }, effect, span: { start, end: start + key.length } };
}

/** Why the agent finds no text in `description`. */
export function lostDescription(header: Header, effect: SkillEffect): SkillFlaw<FieldProblem> {
  const field = fieldNamed(header.fields, "description");
  if (!field) {
    const other = misspeltField(header, "description", ["desc", "summary"]);
    if (other) return misspelt(other, "description", effect);
    return nested(header, "description", effect) ?? { problem: { kind: "no-description", why: "missing" }, effect };
  }
  const value = header.values.description;
  const isComment = value === null && /^#[^\n]+$/.test(field.raw);
  const why = isComment ? "comment" : value === null || typeof value === "string" ? "empty" : "not-text";
  // After "# " comes a real comment, such as a reminder to write the description.
  const edit =
    isComment && !field.raw.startsWith("# ")
      ? replace(field.valueSpan, quoteScalar(field.raw))
      : why === "not-text"
        ? quoted(header, field)
        : undefined;
  return { problem: { kind: "no-description", why }, effect, span: pointAt(header.text, field), edits: edit && [edit] };
}

export function cutText(header: Header, key: string): SkillFlaw<FieldProblem>[] {
  const cut = cutValue(header.text, header, key);
  return cut
    ? [{ problem: { kind: "cut", key, by: cut.by }, effect: "part-of-text", span: cut.span, edits: [cut.edit] }]
    : [];
}

/** A key that the agent does not know, though the value under it would have mattered. */
export function ignoredKey(
  header: Header,
  key: string,
  effect: SkillEffect,
  matters: (value: unknown) => boolean,
): SkillFlaw<FieldProblem>[] {
  const field = misspeltField(header, key);
  return field && matters(header.values[field.key]) ? [misspelt(field, key, effect)] : [];
}

/** The ways in which `disable-model-invocation` can be written so that an agent which heeds it does not see it. */
export function ignoredGuard(header: Header): SkillFlaw<FieldProblem>[] {
  const below = nested(header, MANUAL_KEY, "unguarded");
  return below ? [below] : ignoredKey(header, MANUAL_KEY, "unguarded", (value) => switchOf(value) === true);
}

/** For an agent that wants both `name` and `description` to be strings. */
export function requiredFields(header: Header, folder: string): SkillFlaw | undefined {
  const { name = null, description } = header.values;
  if (typeof description !== "string") return lostDescription(header, "dropped");
  if (name === null) return missingName(header, folder);
  return typeof name === "string" ? undefined : wrongType(header, "name", "text");
}

/** A field's text or, where the YAML gives none, the rest of its line. */
export function textOrLine({ values, fields }: Header, key: string): string {
  return (textOf(values[key]) ?? fieldNamed(fields, key)?.raw.split("\n", 1)[0] ?? "").trim();
}
