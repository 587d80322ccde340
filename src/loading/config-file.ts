// An agent's JSON or TOML file: what it holds, where each value stands, and why the agent refuses it.

import { oncePer } from "../collections.ts";
import { edit, proved, replace } from "../edits/fixes.ts";
import type { ConfigFile, ParsedConfig, SyntaxMistake } from "../model/config-file.ts";
import type { ConfigMistake } from "../model/losses/settings.ts";
import type { Project } from "../model/project.ts";
import type { Fix, Location, Proof } from "../model/report.ts";
import type { Edit } from "../snapshot/change.ts";
import { type Content, decodedIfUtf16 } from "../snapshot/content.ts";
import type { Snapshot, TextFile } from "../snapshot/snapshot.ts";
import { type JsonPath, jsonLocator, parseJson } from "../text/json.ts";
import { type Span, startOf } from "../text/text.ts";
import { parseToml, tomlLocator } from "../text/toml.ts";
import type { ValueMistake } from "../text/validator.ts";
import { isRecord } from "../text/values.ts";
import { directoriesHolding, filesIn } from "./walk.ts";

/** The most mistakes that are reported for one file. The rest appear once those are fixed. */
export const MAX_REPORTED = 100;

export function firstReported<Found>(all: Iterable<Found>): Found[] {
  const first: Found[] = [];
  for (const found of all) {
    first.push(found);
    if (first.length === MAX_REPORTED) break;
  }
  return first;
}

/** How one agent reads one kind of file. */
export interface ConfigFormat {
  readonly syntax: "JSON" | "TOML";
  /** What it puts up with, beyond strict JSON. A "blank" file sets nothing. */
  readonly allows?: readonly ("comment" | "trailing-comma" | "bom" | "blank" | "utf-16")[];
  /** The values for which it refuses the whole file. */
  check?(value: unknown): ValueMistake[];
}

export interface ConfigReader {
  /** Each content is parsed once. */
  parse(content: Content): ParsedConfig;
  /** Undefined if there is no such file, or it is too large for us. */
  read(snapshot: Snapshot, path: string): ConfigFile | undefined;
}

export function configReader(format: ConfigFormat): ConfigReader {
  const parse = oncePer((content: Content): ParsedConfig => {
    const { value, ...parsed } = format.syntax === "JSON" ? readJson(content, format) : readToml(content);
    const valueMistakes = value === undefined ? [] : (format.check?.(value) ?? []);
    const meant = isRecord(value) ? value : {};
    const isDropped = parsed.syntaxMistakes.length > 0 || valueMistakes.length > 0;
    return { ...parsed, meant, applied: isDropped ? {} : meant, valueMistakes, isDropped };
  });
  return {
    parse,
    read(snapshot, path) {
      const file = snapshot.read(path);
      return file && !file.content.isTooLarge ? { ...file, ...parse(file.content) } : undefined;
    },
  };
}

type Parsed = Pick<ParsedConfig, "syntaxMistakes" | "isUnchecked" | "locate"> & { readonly value: unknown };

function readJson(content: Content, { allows = [] }: ConfigFormat): Parsed {
  const written = (allows.includes("utf-16") ? decodedIfUtf16(content) : content).text;
  const text = allows.includes("blank") && !written.trim() ? "{}" : written;
  const { value, mistakes } = parseJson(text);
  const [commas, comments, errors] = ["trailing-comma", "comment", "syntax"].map((kind) =>
    allows.some((allowed) => allowed === kind) ? [] : mistakes.filter((found) => found.kind === kind),
  );
  const syntaxMistakes: SyntaxMistake[] = [];
  const add = (mistake: ConfigMistake, { start, end }: Span, edits?: Edit[]): void => {
    syntaxMistakes.push({ mistake, span: { start, end }, edits });
  };

  const bom = { start: 0, end: startOf(text) };
  if (bom.end && !allows.includes("bom")) add({ kind: "bom" }, bom, [replace(bom, "")]);
  if (comments?.[0]) add({ kind: "comment" }, comments[0]);
  if (commas?.[0]) {
    const edits = commas.map((comma) => replace(comma, ""));
    add({ kind: "trailing-comma" }, commas[0], edits);
  }
  const [error] = errors ?? [];
  const wide = error?.wide ?? [];
  if (wide[0]) {
    const edits = wide.map((character) => replace(character, character.text));
    add({ kind: "wide-character", found: wide[0].found }, wide[0], edits);
  } else if (error) add({ kind: "syntax", format: "JSON" }, error);
  return { value, syntaxMistakes, locate: jsonLocator(text) };
}

function readToml({ text }: Content): Parsed {
  const toml = parseToml(text);
  if (toml.kind === "value") return { value: toml.value, syntaxMistakes: [], locate: tomlLocator(text) };
  const unread = { value: undefined, locate: () => undefined };
  if (toml.kind === "unchecked") return { ...unread, syntaxMistakes: [], isUnchecked: true };
  return { ...unread, syntaxMistakes: [{ mistake: { kind: "syntax", format: "TOML" }, span: toml.span }] };
}

/** Every file with one of these names, such as `.codex/config.toml`, at any depth and payload aside. */
export function configFilesAt(
  { snapshot, isPayload }: Project,
  name: string | readonly string[],
  reader: ConfigReader,
): ConfigFile[] {
  const names = [name].flat();
  // A folder counts by its own name, since it may be a link.
  const places = names.map((each) => each.replace(/\/.*/, "/"));
  return directoriesHolding(snapshot, [...new Set(places)])
    .flatMap((directory) => filesIn(snapshot, directory, names))
    .flatMap((path) => (isPayload(path) ? [] : (reader.read(snapshot, path) ?? [])));
}

/** The reasons why the agent refuses a file, in the shape of losses. */
export function refusalsOf(
  file: ConfigFile,
  valueMistakes: readonly ValueMistake[] = file.valueMistakes,
): { at: Location; data: { mistake: ConfigMistake }; fix?: Fix }[] {
  const { path, content } = file;
  return [
    ...file.syntaxMistakes.map(({ mistake, span, edits }) => ({
      at: { path, span: content.isText ? span : undefined },
      data: { mistake },
      fix: content.isText ? editing(file, edits ?? [], "same-meaning") : undefined,
    })),
    ...valueMistakes.slice(0, MAX_REPORTED).map((badValue) => ({
      at: placeOf(file, badValue.path),
      data: { mistake: { kind: "value", badValue } as const },
    })),
  ];
}

/** The same, for every file such as `.codex/config.toml`. */
export function refusalsAt(project: Project, name: string, reader: ConfigReader): ReturnType<typeof refusalsOf> {
  return configFilesAt(project, name, reader).flatMap((file) => refusalsOf(file));
}

/** In UTF-16, offsets into the decoded text point nowhere. */
export function placeOf(file: ConfigFile, path: JsonPath, part: "key" | "value" = "value"): Location {
  return { path: file.path, span: file.content.isText ? file.locate(path)?.[part] : undefined };
}

/** The place of a key whose value is lost, because the same key follows. */
export function overriddenKey(file: ConfigFile, path: JsonPath): Location | undefined {
  // Counting first spares most runs the parser.
  const isWrittenTwice = file.content.text.split(`"${path.at(-1)}"`, 3).length > 2;
  const span = isWrittenTwice ? file.locate(path)?.overriddenKey : undefined;
  return span && { path: file.path, span };
}

/** A fix, if there is anything to edit. It is unsafe without a proof. */
export function editing(file: TextFile, edits: readonly Edit[], proof?: Proof): Fix | undefined {
  return edits.length ? proved(proof, edit(file.path, ...edits)) : undefined;
}
