import { MAX_GLOB_LENGTH } from "./glob.ts";

/** A JSON Schema, draft 7. */
export type Schema = Readonly<Record<string, unknown>>;

/** A path or a glob. */
export const GLOB = { type: "string", minLength: 1, maxLength: MAX_GLOB_LENGTH };

interface SchemaError {
  readonly keyword: string;
  readonly instancePath: string;
  readonly params: Record<string, unknown>;
  readonly message?: string;
  readonly parentSchema?: Schema;
  readonly data?: unknown;
}

export interface Validator {
  (value: unknown): boolean;
  errors?: SchemaError[] | null;
}

export type JsonType = "array" | "boolean" | "integer" | "null" | "number" | "object" | "string";

/** What a value must be. src/messages/requirements.ts has the words. */
export interface Requirements {
  type: { types: readonly JsonType[] };
  "one-of": { values: readonly string[] };
  key: { key: string };
  bound: { comparison: ">" | ">=" | "<" | "<="; limit: number };
  pattern: { pattern: string };
  "under-hooks": object;
  "under-event": object;
  other: object;
}

export type Requirement = {
  [Kind in keyof Requirements]: { readonly kind: Kind } & Readonly<Requirements[Kind]>;
}[keyof Requirements];

export interface ValueMistake {
  readonly path: readonly (string | number)[];
  readonly requirement: Requirement;
}

export interface ValueMistakeInDetail extends ValueMistake, SchemaError {}

/** What is wrong with a value, as plain data. */
export function valueMistakesOf(validate: Validator, value: unknown): ValueMistake[] {
  return valueMistakesInDetail(validate, value).map(({ path, requirement }) => ({ path, requirement }));
}

/** Like `valueMistakesOf`, with ajv's own fields. An "if" error is dropped, as it only repeats the error of its branch. */
export function valueMistakesInDetail(validate: Validator, value: unknown): ValueMistakeInDetail[] {
  if (validate(value)) return [];
  return (validate.errors ?? [])
    .filter(({ keyword }) => keyword !== "if")
    .map((error) => ({
      ...error,
      requirement: requirementOf(error),
      path: error.instancePath
        .split("/")
        .slice(1)
        .map((step) => (/^\d+$/.test(step) ? Number(step) : step.replaceAll("~1", "/").replaceAll("~0", "~"))),
    }));
}

/** For a setting that is checked without a schema. */
export function mustBe(type: JsonType, ...path: ValueMistake["path"]): ValueMistake {
  return { path, requirement: { kind: "type", types: [type] } };
}

export function stringListMistake(key: string, value: unknown): ValueMistake | undefined {
  if (!Array.isArray(value)) return mustBe("array", key);
  const index = value.findIndex((item) => typeof item !== "string");
  return index < 0 ? undefined : mustBe("string", key, index);
}

function requirementOf({ keyword, params }: SchemaError): Requirement {
  if (keyword === "type") return { kind: "type", types: String(params.type).split(",") as JsonType[] };
  if (keyword === "enum") return { kind: "one-of", values: (params.allowedValues as unknown[]).map(String) };
  if (keyword === "required") return { kind: "key", key: String(params.missingProperty) };
  if (keyword === "pattern") return { kind: "pattern", pattern: String(params.pattern) };
  return "comparison" in params ? { kind: "bound", ...(params as Requirements["bound"]) } : { kind: "other" };
}

/** Writes a path as in `hooks.PreToolUse[0].matcher`. */
export function keyOf(path: readonly (string | number)[]): string {
  const steps = path.map((step) => (typeof step === "number" ? `[${step}]` : `.${step}`));
  return steps.join("").replace(/^\./, "");
}
