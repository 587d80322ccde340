// What an expression in a script may hold, as far as that can be told without running it.

import { cached } from "../../collections.ts";
import type { Location } from "../../model/report.ts";

/** A private-use character that marks the unknown part of a text. */
export const GAP = "\uE000";

/** A value with more possibilities than this is treated as unknown. */
const MAX_OPTIONS = 48;
const MAX_TEXT_LENGTH = 20_000;

/** A part of what the script is given. */
export interface Input {
  /**
   * "event" is the JSON on stdin, "unset" an argument or a variable that is never set, and "argument" one that is passed.
   */
  readonly source: "event" | "unset" | "argument";
  /** The keys that lead to it, or its name. */
  readonly path: readonly string[];
  readonly at?: Location;
}

/** The tests that have led to a place in the script, the outermost first. Each arm of a branch has an object of its own. */
export type Conditions = readonly { readonly test: Value }[];

export interface Option {
  readonly text: string;
  /** A number, a boolean or null. */
  readonly isBare?: boolean;
  /** Where it is written. */
  readonly at?: Location;
  /** The conditions under which the script chose this value. */
  readonly conditions?: Conditions;
  /** It is exactly this input. */
  readonly input?: Input;
  /** An object's members. The key `GAP` stands for any key, and holds a list's items. */
  readonly entries?: Map<string, Value>;
  readonly isList?: boolean;
  /** What a library calls it, such as "sys.stderr". */
  readonly name?: string;
  readonly call?: (args: readonly Value[], named: ReadonlyMap<string, Value>) => Value;
}

export interface Value {
  /** The values that it may have at run time. */
  readonly options: readonly Option[];
  /** What it was computed from. */
  readonly inputs?: readonly Input[];
  /** Set if the value is the result of matching a text against a pattern: the inputs that took part, if any. */
  readonly matched?: readonly Input[];
}

export const UNKNOWN: Value = { options: [{ text: GAP }] };
export const NOTHING: Value = { options: [] };

export function constant(text: string, more: Omit<Option, "text"> = {}): Value {
  return { options: [{ text, ...more }] };
}

function unique<Each>(list: readonly Each[]): Each[] {
  return [...new Set(list)];
}

/** Keeps only the first read of each input. */
function distinct(inputs: readonly Input[]): Input[] {
  const first = new Map<string, Input>();
  for (const input of inputs) cached(first, `${input.source}:${input.path}`, () => input);
  return [...first.values()];
}

/** The value's text, if there is only one possibility and all of it is known. */
export function textOf(value: Value | undefined): string | undefined {
  const [text, ...others] = unique(value?.options.map((option) => option.text) ?? []);
  return others.length || text?.includes(GAP) ? undefined : text;
}

export function inputsOf({ options, inputs = [] }: Value): Input[] {
  const items = options.flatMap(({ entries }) => entries?.get(GAP)?.options ?? []);
  return unique([...inputs, ...[...options, ...items].flatMap(({ input }) => input ?? [])]);
}

export function either(...values: readonly Value[]): Value {
  const options = unique(values.flatMap((value) => value.options));
  if (options.length > MAX_OPTIONS) return derived(...values);
  return { options, inputs: unique(values.flatMap(({ inputs = [] }) => inputs)), matched: matchedIn(values) };
}

/** An unknown value that is computed from `values`. */
export function derived(...values: readonly Value[]): Value {
  return { ...UNKNOWN, inputs: distinct(values.flatMap(inputsOf)), matched: matchedIn(values) };
}

function matchedIn(values: readonly Value[]): Input[] | undefined {
  return values.some(({ matched }) => matched) ? unique(values.flatMap(({ matched = [] }) => matched)) : undefined;
}

/** The result of searching one of these texts for another, as a substring or a pattern. */
export function searched(...values: readonly Value[]): Value {
  const result = derived(...values);
  return { ...result, matched: unique([...(result.matched ?? []), ...(result.inputs ?? [])]) };
}

/** The result of comparing two values. Comparing with an empty string, a number or a boolean is not a text match. */
export function compared(left: Value, right: Value): Value {
  const isWord = ({ text, isBare }: Option): boolean => !isBare && !/^(?:\d*|null|None|true|false|\uE000)$/.test(text);
  const result = derived(left, right);
  if (![left, right].some(({ options }) => options.length > 0 && options.every(isWord))) return result;
  // An argument that must equal a word selects a mode.
  return { ...result, matched: searched(left, right).matched?.filter(({ source }) => source === "event") };
}

export function joined(parts: readonly Value[]): Value {
  const [first] = parts;
  if (first && parts.length === 1) return first;
  let texts = [""];
  for (const { options } of parts) {
    const ends = unique(options.map(({ text }) => text));
    const isKnown = ends.length > 0 && texts.length * ends.length <= MAX_OPTIONS;
    texts = texts.flatMap((start) => (isKnown ? ends : [GAP]).map((end) => start + end));
  }
  const options = texts.map((text) => ({ text: text.length > MAX_TEXT_LENGTH ? GAP : text }));
  return { ...derived(...parts), options };
}

/** An object with more members than this, at all depths, is unknown. It may hold itself. */
const MAX_JSON_MEMBERS = 100;

export function asJson(value: Value, room = { members: MAX_JSON_MEMBERS }): Value {
  const encode = (option: Option): Value => {
    const { text, isBare, entries } = option;
    if (!entries) return text === GAP || isBare ? { options: [option] } : constant(JSON.stringify(text));
    room.members -= entries.size;
    if (entries.has(GAP) || room.members < 0) return UNKNOWN;
    const members = [...entries].flatMap(([key, inner], index) => [
      constant(`${index ? "," : ""}${JSON.stringify(key)}:`),
      asJson(inner, room),
    ]);
    return joined([constant("{"), ...members, constant("}")]);
  };
  return either({ ...value, options: [] }, ...value.options.map(encode));
}
