import type { FieldTable } from "../model/project.ts";

export const SWITCH = ["true", "false"];

/** `keys` in their order, and then any others that have `values`. */
export function fieldTable(keys: readonly string[], values: FieldTable = {}): FieldTable {
  return { ...Object.fromEntries(keys.map((key) => [key, []])), ...values };
}
