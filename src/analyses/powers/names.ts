// How a power is named, without the parts of a value that may be secret.

/** The host of an address, as a client would read it. The other parts are left out, as they may hold a secret. */
export function hostOf(address: unknown): string | undefined {
  if (typeof address !== "string") return undefined;
  const text = address.trim().replace(/^\$\{\w+:-([^}]*)\}/, "$1");
  const hasScheme = /^[a-z][\w+.-]*:\/\/|^https?:/i.test(text);
  const url = hasScheme ? text : `http://${text}`;
  const host = URL.canParse(url) ? new URL(url).host : "";
  if (host && !/[${]/.test(host) && (hasScheme || /[.:]/.test(host))) return host;
  // A variable stands in the host, or for all of the address.
  const written = /^[^/\\?#]*/.exec(text.replace(/^[^/]*\/\//, ""))?.[0].replace(/^.*@/s, "");
  return written && /[${]/.test(written) ? written : undefined;
}

/** A program and its arguments, as they would be typed. */
export function commandLineOf(words: readonly unknown[]): string {
  return words
    .map((word) => (typeof word === "string" ? word : canonical(word)))
    .map((word) => (/^[^\s'"]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`))
    .join(" ");
}

/** The same text for values that differ only in the order of their keys. */
export function canonical(value: unknown): string {
  const sorted = (_key: string, inner: unknown): unknown => {
    if (typeof inner === "bigint") return Number(inner);
    if (typeof inner !== "object" || inner === null || Array.isArray(inner)) return inner;
    return Object.fromEntries(Object.entries(inner).sort(([a], [b]) => (a < b ? -1 : 1)));
  };
  return JSON.stringify(value, sorted) ?? "";
}

/** The fields that are neither in `keys` nor empty. Lists are sorted, since their order means nothing. */
export function fieldsBesides(fields: object, keys: readonly (string | undefined)[]): Record<string, unknown> {
  const entries = Object.entries(fields).filter(
    ([key, value]) => !keys.includes(key) && !["{}", "[]", ""].includes(canonical(value)),
  );
  return Object.fromEntries(entries.map(([key, value]) => [key, Array.isArray(value) ? value.toSorted() : value]));
}
