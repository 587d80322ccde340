import { MAX_GLOB_LENGTH } from "./glob.ts";

/** A JSON Schema, draft 7. */
export type Schema = Readonly<Record<string, unknown>>;

/** A path or a glob. */
export const GLOB = { type: "string", minLength: 1, maxLength: MAX_GLOB_LENGTH };

export interface SchemaError {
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

export interface Violation extends SchemaError {
  readonly path: (string | number)[];
}

/** What is wrong with a value. An "if" error only repeats what its branch has said. */
export function violationsOf(validate: Validator, value: unknown): Violation[] {
  if (validate(value)) return [];
  return (validate.errors ?? [])
    .filter(({ keyword }) => keyword !== "if")
    .map((error) => ({
      ...error,
      path: error.instancePath
        .split("/")
        .slice(1)
        .map((step) => (/^\d+$/.test(step) ? Number(step) : step.replaceAll("~1", "/").replaceAll("~0", "~"))),
    }));
}

/** `hooks.PreToolUse[0].matcher` */
export function keyOf(path: readonly (string | number)[]): string {
  return path.map((step, index) => (typeof step === "number" ? `[${step}]` : index ? `.${step}` : step)).join("");
}

const TYPE_NAMES: Record<string, string> = {
  array: "a list",
  boolean: "true or false",
  integer: "a whole number",
  null: "null",
  number: "a number",
  object: "an object",
  string: "a string",
};

/** "must be a list", in plainer words than ajv's. */
export function requirementOf({ keyword, params, message }: SchemaError): string {
  if (keyword === "enum") return `must be one of ${(params.allowedValues as unknown[]).join(", ")}`;
  if (keyword === "required") return `must have "${params.missingProperty}"`;
  if (keyword !== "type") return message ?? "is not valid";
  const types = String(params.type).split(",");
  return `must be ${types.map((type) => TYPE_NAMES[type]).join(" or ")}`;
}
