// Reading a parsed value, which may be anything.

export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** A setting that may be one string or a list of them. */
export function stringsOf(value: unknown): string[] {
  return [value].flat().filter((item) => typeof item === "string");
}

/** A scalar as text. */
export function textOf(value: unknown): string | undefined {
  return ["string", "number", "boolean"].includes(typeof value) ? String(value) : undefined;
}

export function valueAt(value: unknown, path: readonly (string | number)[]): unknown {
  return path.reduce<unknown>((inner, step) => Object(inner)[step], value);
}

/** Normalises a key, so that `allowed-tools`, `allowed_tools` and `allowedTools` are equal. */
export function foldKey(key: string): string {
  return key.toLowerCase().replace(/[-_]/g, "");
}
