// Reads one file as an agent's table says: parses its fields, checks them, and tells whether it loads.

import { cached, oncePer } from "../../collections.ts";
import type { FieldLoss } from "../../model/losses/definitions.ts";
import type { Reason } from "../../model/reason.ts";
import { type Content, decodedIfUtf16 } from "../../snapshot/content.ts";
import type { Snapshot } from "../../snapshot/snapshot.ts";
import { fieldNamed } from "../../text/fields.ts";
import { textOf } from "../../text/values.ts";
import { type FrontmatterReader, parses, STRICT_YAML } from "../frontmatter.ts";
import { mistakeInFrontmatter } from "../frontmatter-mistakes.ts";
import { checkFields } from "./check-fields.ts";
import type { FoundMistake } from "./check-values.ts";
import { type Definition, type DefinitionFile, fieldLoss, fieldLossOf, type Header, isFatal } from "./definition.ts";
import { type DefinitionFormat, MANUAL_KEY, MENU_KEY } from "./table.ts";
import { tomlHeader, tomlMistake } from "./toml-header.ts";

/** A block further down in a file is taken for misplaced frontmatter if it has one of these keys. */
export const SUBAGENT_KEYS = ["name", "description"];
const SKILL_KEYS = [...SUBAGENT_KEYS, "when_to_use", "argument-hint", "allowed-tools", MANUAL_KEY, MENU_KEY];

const GUARD_LINE = new RegExp(`^[ \\t]*${MANUAL_KEY} ?[:=：] *true`, "m");

export const NO_HEADER: Header = { state: "absent", text: "", fields: [], values: {} };

type Checked = Pick<Definition, "header" | "losses" | "skipped">;

// Each fix is tried on a snapshot of its own, in which nearly every file is as it was.
const checkedFiles = oncePer((_format: DefinitionFormat) => oncePer((_content: Content) => new Map<string, Checked>()));

/** Empty if the agent does not take the file for a definition. */
export function readDefinition<File extends DefinitionFile>(
  snapshot: Snapshot,
  file: File,
  format: DefinitionFormat,
): (File & Definition)[] {
  const id = `${file.kind}\0${file.path}\0${file.seenAs}`;
  const checked = cached(checkedFiles(format)(file.content), id, () => check(file, format));
  const { header } = checked;
  const textAt = (key: string): string | undefined =>
    textOf(header.values[key]) ??
    (format.unreadable ? undefined : fieldNamed(header.fields, key)?.raw.split("\n", 1)[0]);
  // An agent that requires a name has none to fall back on, so it takes even a blank one.
  const written = textAt("name");
  const name = (format.fields.name?.missing ? written : written || undefined) ?? file.stem;
  const read = { ...file, ...checked, name, description: textAt("description") ?? "" };
  const refined = format.refine ? format.refine(read, snapshot) : {};
  if (!refined) return [];
  const definition = { ...read, ...refined };
  const fatal = definition.losses.map(fieldLossOf).find((loss) => isFatal(loss?.consequence));
  return [{ ...definition, skipped: definition.skipped ?? (fatal && reasonOf(fatal)) ?? whyUnused(header, format) }];
}

/** Why the agent skips a file that has no mistake: it is turned off, or has no body. */
function whyUnused(
  { values, text, block, state }: Header,
  { offWhen = {}, needsBody }: DefinitionFormat,
): Reason | undefined {
  const setting = Object.keys(offWhen).find((key) => values[key] === offWhen[key]);
  if (setting) return { cause: "turned-off", setting };
  return needsBody && state !== "unchecked" && !text.slice(block?.end).trim() ? { cause: "empty" } : undefined;
}

function reasonOf({ mistake }: FieldLoss): Reason {
  return mistake.kind === "frontmatter"
    ? { cause: "frontmatter", mistake: mistake.syntax }
    : { cause: "bad-field", mistake };
}

function check(file: DefinitionFile, format: DefinitionFormat): Checked {
  const { syntax = STRICT_YAML, unreadable } = format;
  const isSubagent = file.kind === "subagent";
  const content = format.decodesUtf16 ? decodedIfUtf16(file.content) : file.content;
  const limit = format.maxBytes?.[file.kind] ?? Infinity;
  if (content.size > limit) {
    const losses = isSubagent ? [fieldLoss(file, { kind: "too-large", limit }, "skipped")] : [];
    return { header: NO_HEADER, losses, skipped: { cause: "too-large", limit } };
  }

  const header = headerOf(content, format, file.stem);
  if (header.state === "unchecked" || content.isTooLarge)
    return {
      header: { ...NO_HEADER, state: "unchecked" },
      losses: [],
      skipped: isSubagent ? { cause: "unknown" } : undefined,
    };
  // An agent that reads broken YAML line by line may have what it needs all the same.
  const isRecovered = !parses(header) && header.block !== undefined && header.values.description !== undefined;
  const isRead = parses(header) || isRecovered;
  // The mistake in such a file is its encoding.
  if (!content.isText && !isRead && (isSubagent || isFatal(unreadable)))
    return { header, losses: [], skipped: { cause: "not-text" } };

  // A command needs no description.
  const isNeedless = ({ mistake }: FoundMistake): boolean =>
    file.kind === "command" && mistake.kind === "missing" && mistake.key === "description";
  const inFields = isRead ? checkFields(header, format, file.stem).filter((found) => !isNeedless(found)) : [];
  const fatal = inFields.filter(({ consequence }) => isFatal(consequence));
  let inSyntax: FoundMistake | undefined;
  if (syntax === "toml") inSyntax = tomlMistake(header);
  else if (!isRecovered) inSyntax = frontmatterMistake({ ...file, content }, header, format, syntax, fatal.length > 0);
  // Report only the root cause: a syntax mistake hides those in the fields, and a fatal field hides the other fields.
  const inEffect = fatal.length ? fatal : inFields;
  const mistakes = inSyntax ? [inSyntax] : inEffect;
  return { header, losses: mistakes.map((found) => fieldLoss(file, found.mistake, found.consequence, found)) };
}

function headerOf(content: Content, format: DefinitionFormat, stem: string): Header {
  const { syntax = STRICT_YAML } = format;
  const valuesOf = (header: Header): Header["values"] => format.values?.(header, stem) ?? header.values;
  if (syntax === "toml") return tomlHeader(content, valuesOf);
  const parsed = { ...syntax.of(content), text: content.text };
  return { ...parsed, values: valuesOf(parsed) };
}

function frontmatterMistake(
  { kind, content }: DefinitionFile,
  header: Header,
  { fields, unreadable }: DefinitionFormat,
  reader: FrontmatterReader,
  isRefused: boolean,
): FoundMistake | undefined {
  const identifying = kind === "subagent" ? SUBAGENT_KEYS : SKILL_KEYS;
  const found = unreadable && mistakeInFrontmatter(content, { ...reader, keys: Object.keys(fields) }, identifying);
  if (!found) return undefined;
  const { edits, ...syntax } = found;
  // A command needs no frontmatter, and a block below more than a title is more likely a template for its output.
  const isTemplate = syntax.detail === "text" && !/^\s*# .*\s+---\s/.test(header.text);
  if (kind === "command" && (syntax.kind === "missing" || isTemplate)) return undefined;

  const hasFields = Object.keys(header.values).length > 0;
  const isPartial = parses(header) && !isRefused && (hasFields || isFatal(unreadable));
  const consequence = isPartial ? "partial" : unreadable;
  const heedsGuard = kind !== "subagent" && MANUAL_KEY in fields && !isFatal(consequence);
  const losesGuard = heedsGuard && !(MANUAL_KEY in header.values) && GUARD_LINE.test(header.text);
  return {
    mistake: { kind: "frontmatter", syntax, losesGuard, mayBeReadme: kind === "subagent" },
    consequence,
    span: syntax.span,
    edits,
  };
}
