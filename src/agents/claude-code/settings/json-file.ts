// Claude Code reads strict JSON, and drops a whole file for one value of the wrong form.
import { type JsonFault, parseJson } from "../../../formats/json.ts";
import type { Violation } from "../../../formats/validator.ts";
import { isRecord } from "../../../formats/yaml.ts";

export interface JsonFile {
  /** What the author meant, whether or not Claude Code keeps it. Empty if that cannot be told. */
  readonly meant: Readonly<Record<string, unknown>>;
  readonly faults: readonly JsonFault[];
  readonly violations: readonly Violation[];
  readonly isDropped: boolean;
  /** Empty if the file is dropped. */
  readonly applied: Readonly<Record<string, unknown>>;
}

export function readJson(text: string, check: (value: unknown) => Violation[]): JsonFile {
  const { value, faults } = parseJson(text);
  const violations = value === undefined ? [] : check(value);
  const meant = isRecord(value) ? value : {};
  const isDropped = faults.length > 0 || violations.length > 0;
  return { meant, faults, violations, isDropped, applied: isDropped ? {} : meant };
}
