// Claude Code reads strict JSON, and drops a whole file for one value of the wrong form.

import { edit, replace } from "../../../edits/fixes.ts";
import { type PlacedFlaw, syntaxFlaws } from "../../../loading/settings-files.ts";
import type { Location } from "../../../model/location.ts";
import type { Cure } from "../../../model/losses/guards.ts";
import type { Edit } from "../../../snapshot/change.ts";
import type { TextFile } from "../../../snapshot/snapshot.ts";
import { type JsonFault, type JsonPath, type JsonPlace, jsonLocator, parseJson } from "../../../text/json.ts";
import { lineAt, lineEndOf } from "../../../text/text.ts";
import type { Violation } from "../../../text/validator.ts";
import { isRecord } from "../../../text/values.ts";

/** Past this many in one file, the rest wait until those are mended. */
export const MAX_REPORTED = 100;

export function firstFaults<Found>(faults: Iterable<Found>): Found[] {
  const first: Found[] = [];
  for (const fault of faults) if (first.push(fault) === MAX_REPORTED) break;
  return first;
}

export interface ParsedJson {
  /** What the author meant, whether or not Claude Code keeps it. Empty if that cannot be told. */
  readonly meant: Readonly<Record<string, unknown>>;
  readonly faults: readonly JsonFault[];
  readonly violations: readonly Violation[];
  readonly isDropped: boolean;
  /** Empty if the file is dropped. */
  readonly applied: Readonly<Record<string, unknown>>;
  locate(path: JsonPath): JsonPlace | undefined;
}

export interface JsonFile extends TextFile, ParsedJson {}

export function readJson(text: string, check: (value: unknown) => Violation[]): ParsedJson {
  const { value, faults } = parseJson(text);
  const violations = value === undefined ? [] : check(value);
  const meant = isRecord(value) ? value : {};
  const isDropped = faults.length > 0 || violations.length > 0;
  return { meant, faults, violations, isDropped, applied: isDropped ? {} : meant, locate: jsonLocator(text) };
}

/** In UTF-16, offsets into the decoded text point nowhere. */
export function placeOf(file: JsonFile, path: JsonPath, part: "key" | "value" = "value"): Location {
  return { path: file.path, span: file.content.isText ? file.locate(path)?.[part] : undefined };
}

/** The edit that writes another string there. */
export function rewritten(file: JsonFile, path: JsonPath, text: string, part: "key" | "value" = "value"): Edit[] {
  const { span } = placeOf(file, path, part);
  return span ? [replace(span, JSON.stringify(text))] : [];
}

export function cureOf(
  file: JsonFile,
  path: JsonPath,
  text: string,
  { isNarrow, part }: { isNarrow: boolean; part?: "key" },
): Cure | undefined {
  return cureBy(file, rewritten(file, path, text, part), isNarrow);
}

export function cureBy(file: JsonFile, edits: readonly Edit[], isNarrow: boolean): Cure | undefined {
  return edits.length ? { changes: [edit(file.path, ...edits)], isNarrow } : undefined;
}

/** The edit that writes several strings for one: beside each other in its list, or as a new list. */
export function listedInstead(file: JsonFile, path: JsonPath, texts: readonly string[]): Edit[] {
  const { span } = placeOf(file, path);
  if (!span) return [];
  const { text } = file.content;
  const lead = text.slice(lineAt(text, span.start).start, span.start);
  const list = texts.map((each) => JSON.stringify(each)).join(lead.trim() ? ", " : `,${lineEndOf(text)}${lead}`);
  return [replace(span, texts.length === 1 || typeof path.at(-1) === "number" ? list : `[${list}]`)];
}

export function flawsOf(file: JsonFile, violations: readonly Violation[] = file.violations): PlacedFlaw[] {
  return [
    ...syntaxFlaws(file.faults).map(({ flaw, span }) => ({ flaw, span: file.content.isText ? span : undefined })),
    ...violations
      .slice(0, MAX_REPORTED)
      .map((violation) => ({ flaw: { kind: "value", violation } as const, span: placeOf(file, violation.path).span })),
  ];
}

/** The place of a key whose value is lost, because the same key follows. */
export function overriddenKey(file: JsonFile, path: JsonPath): Location | undefined {
  // Counting first spares most runs the parser.
  const isWrittenTwice = file.content.text.split(`"${path.at(-1)}"`, 3).length > 2;
  const span = isWrittenTwice ? file.locate(path)?.overriddenKey : undefined;
  return span && { path: file.path, span };
}
