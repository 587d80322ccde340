// Users' text stays text: it cannot drive a terminal, reorder a line, or command a CI runner.

/** Controls, line and paragraph separators, bidirectional overrides and tag characters. */
const UNPRINTABLE = /[\p{Cc}\u2028\u2029\u202A-\u202E\u2066-\u2069\u{E0000}-\u{E007F}]/gu;

/** On one line, with what cannot be shown spelt out. GitHub's runner obeys "##[" anywhere in a line. */
export function plain(text: string): string {
  return text
    .replaceAll("\t", " ")
    .replace(
      UNPRINTABLE,
      (character) => `<U+${(character.codePointAt(0) as number).toString(16).toUpperCase().padStart(4, "0")}>`,
    )
    .replaceAll("##[", "##\\[");
}

/** For a path that may start a line, where the runner obeys "::", even after blanks. */
export function plainPath(path: string): string {
  return plain(/^\s*::/.test(path) ? `./${path}` : path);
}

/** JSON that parses to the same value, with the same characters escaped. */
export function plainJson(value: unknown): string {
  const escaped = (text: string): string =>
    text.replace(/[\s\S]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`);
  const json = JSON.stringify(value, undefined, 2).replace(UNPRINTABLE, (character) =>
    character === "\n" ? character : escaped(character),
  );
  return `${json.replaceAll("##[", `##${escaped("[")}`)}\n`;
}
