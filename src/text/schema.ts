// Schemas are compiled here when the source runs. The build replaces each `*.validators.ts` with the code that
// ajv generates for it, so that the bundle loads ajv only for a plugin's options.
import { Ajv } from "ajv";
import type { Schema, Validator } from "./validator.ts";

export const AJV_OPTIONS = {
  allErrors: true,
  verbose: true,
  allowUnionTypes: true,
  strictTypes: false,
  strictTuples: false,
} as const;

let ajv: Ajv | undefined;

export function compile(schema: Schema): Validator {
  ajv ??= new Ajv(AJV_OPTIONS);
  return ajv.compile(schema);
}
