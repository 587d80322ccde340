// Rewrites a server in the form that its agent takes. Only the keys that differ are touched.

import { removed, rewritten } from "../../edits/config.ts";
import { insert, replace } from "../../edits/fixes.ts";
import type { ConfigFile } from "../../model/config-file.ts";
import type { ServerDialect, ServerReader } from "../../model/servers.ts";
import type { Edit } from "../../snapshot/change.ts";
import { lineAt, lineEndOf } from "../../text/text.ts";
import { outlineToml } from "../../text/toml.ts";
import { isRecord, stringsOf } from "../../text/values.ts";
import type { ServerEntry } from "./files.ts";
import { type Fields, formMistake, holdsArguments, isRemote, typeFor, urlKeyOf } from "./form.ts";

export interface ServerRepair {
  readonly edits: readonly Edit[];
  readonly isGuess: boolean;
}

/** Undefined unless the result is right for the agent, and for each of the file's `otherReaders` that accepts it now. */
export function repaired(
  file: ConfigFile,
  entry: ServerEntry,
  dialect: ServerDialect,
  otherReaders: readonly ServerReader[],
): ServerRepair | undefined {
  const draft = new Draft(file, entry);
  const urlKey = urlKeyOf(entry.fields);
  const { type, isGuess } = typeFor(entry.fields, dialect);
  if (isRemote(entry.fields) && urlKey && !dialect.keys.urls.includes(urlKey)) draft.rename(urlKey, "url");
  if (!isRemote(entry.fields)) rewriteCommand(draft, dialect);
  quoteEnvironment(draft, dialect);
  const needsType = formMistake(draft.fields, dialect)?.mistake.kind === "type";
  if (needsType) draft.set("type", type);

  const accepts = (fields: Fields, reader: ServerDialect): boolean => !formMistake(fields, reader);
  const keepsOthers = otherReaders.every(
    (other) => accepts(draft.fields, other.dialect) || !accepts(entry.fields, other.dialect),
  );
  const isRight = draft.isWritable && accepts(draft.fields, dialect) && keepsOthers;
  return isRight ? { edits: draft.edits, isGuess: needsType && isGuess } : undefined;
}

/** Splits a command line at spaces. Undefined if it has anything that a shell would interpret. */
function plainWords(line: string): string[] | undefined {
  const isPlain = !/["'`\\|&;<>()*?~#]|^\s*\w+=|\{[^}]*\s/.test(line);
  return isPlain ? line.trim().split(/\s+/).filter(Boolean) : undefined;
}

function rewriteCommand(draft: Draft, { hasCommandList }: ServerDialect): void {
  const { command, args = [] } = draft.fields;
  const [program = "", ...listed] = stringsOf(command);
  const head = holdsArguments(program) ? plainWords(program) : [program];
  const tail = typeof args === "string" ? plainWords(args) : args;
  const isText = (value: unknown): boolean => typeof value === "string" || typeof value === "number";
  const isWhole = [command].flat().length === listed.length + 1 && program !== "";
  if (!head || !isWhole || !Array.isArray(tail) || !tail.every(isText)) {
    draft.isWritable = false;
    return;
  }
  const words = [...head, ...listed, ...tail.map(String)];
  if (hasCommandList) {
    draft.set("command", words);
    draft.drop("args");
  } else {
    draft.set("command", words[0]);
    if (words.length > 1 || "args" in draft.fields) draft.set("args", words.slice(1));
  }
}

function quoteEnvironment(draft: Draft, { keys }: ServerDialect): void {
  const env = draft.fields[keys.env];
  for (const [name, value] of Object.entries(isRecord(env) ? env : {}))
    if (typeof value === "number" || typeof value === "boolean") draft.quote(keys.env, name);
}

/** A server's fields as they will be, and the edits that make them so. */
class Draft {
  readonly fields: Record<string, unknown>;
  readonly edits: Edit[] = [];
  /** False once a change could not be made. */
  isWritable = true;
  readonly #file: ConfigFile;
  readonly #entry: ServerEntry;

  constructor(file: ConfigFile, entry: ServerEntry) {
    this.#file = file;
    this.#entry = entry;
    this.fields = { ...entry.fields };
  }

  set(key: string, value: unknown): void {
    if (JSON.stringify(value) === JSON.stringify(this.fields[key])) return;
    const text = Array.isArray(value)
      ? `[${value.map((each) => JSON.stringify(each)).join(", ")}]`
      : JSON.stringify(value);
    const span = this.#file.locate([...this.#entry.at, key])?.value;
    this.#add(span ? [replace(span, text)] : this.#inserted(key, text));
    this.fields[key] = value;
  }

  rename(key: string, proper: string): void {
    this.#add(keyRenamed(this.#file, [...this.#entry.at, key], proper));
    this.fields[proper] = this.fields[key];
    delete this.fields[key];
  }

  drop(key: string): void {
    if (key in this.fields) this.#add(removed(this.#file, [...this.#entry.at, key]));
    delete this.fields[key];
  }

  /** Puts quotes around a value as it is written, so that 3.10 does not become "3.1". */
  quote(key: string, name: string): void {
    const span = this.#file.locate([...this.#entry.at, key, name])?.value;
    const text = span ? this.#file.content.text.slice(span.start, span.end) : "";
    this.#add(span ? [replace(span, `"${text}"`)] : []);
    this.fields[key] = { ...(this.fields[key] as object), [name]: text };
  }

  #add(edits: readonly Edit[]): void {
    this.isWritable &&= edits.length > 0;
    this.edits.push(...edits);
  }

  /** A type goes first, and arguments go after the command. */
  #inserted(key: string, value: string): Edit[] {
    const { text } = this.#file.content;
    const { at, fields } = this.#entry;
    const neighbour = key === "args" ? "command" : Object.keys(fields).find((each) => each !== "args");
    const place = this.#file.locate([...at, neighbour ?? ""]);
    if (!place?.key) return [];
    const lead = text.slice(lineAt(text, place.key.start).start, place.key.start);
    const gap = lead.trim() ? " " : lineEndOf(text) + lead;
    if (isToml(this.#file))
      return lead.trim() ? [] : [insert(lineAt(text, place.value.end).end, `${gap}${key} = ${value}`)];
    const member = `"${key}": ${value}`;
    return [key === "args" ? insert(place.value.end, `,${gap}${member}`) : insert(place.key.start, `${member},${gap}`)];
  }
}

function isToml({ path }: ConfigFile): boolean {
  return path.endsWith(".toml");
}

/** In TOML, a table's key stands in the header of every table below it. */
export function keyRenamed(file: ConfigFile, at: readonly (string | number)[], proper: string): Edit[] {
  if (!isToml(file)) return rewritten(file, at, proper, "key");
  const key = String(at.at(-1));
  const inHeaders = outlineToml(file.content.text).headers.flatMap(({ start, text }) => {
    const offset = file.content.text.indexOf(text, start) + 1;
    const isBelow = text.startsWith(`[${key}.`) || text === `[${key}]`;
    return at.length === 1 && isBelow ? replace({ start: offset, end: offset + key.length }, proper) : [];
  });
  const span = file.locate(at)?.key;
  return inHeaders.length || !span ? inHeaders : [replace(span, proper)];
}
