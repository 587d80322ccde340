// The parts from which each agent's schema for its hooks is built.

import type { Schema } from "../../text/validator.ts";

export const string = { type: "string" };

export function each(keys: readonly string[], schema: Schema): Record<string, Schema> {
  return Object.fromEntries(keys.map((key) => [key, schema]));
}

export function object(properties: Record<string, Schema>, required: string[] = []): Schema {
  return { type: "object", properties, required };
}

export function listOf(items: Schema): Schema {
  return { type: "array", items };
}

export function when(condition: Schema, consequence: Schema, otherwise: Schema = {}): Schema {
  // biome-ignore lint/suspicious/noThenProperty: it is JSON Schema's keyword
  return { if: condition, then: consequence, else: otherwise };
}

export function handlerOfType(
  type: string,
  required: Record<string, Schema>,
  optional: Record<string, Schema> = {},
): Schema {
  return when(object({ type: { const: type } }, ["type"]), object({ ...required, ...optional }, Object.keys(required)));
}
