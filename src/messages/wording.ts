// Small helpers for putting names and users' text into messages.

/** "a", "a and b", "a, b and c", "a, b, c and 4 more". */
export function listOf(items: readonly string[], most = 4, conjunction = "and"): string {
  const shown = items.length > most ? [...items.slice(0, most - 1), `${items.length - most + 1} more`] : items;
  return shown.length > 1 ? `${shown.slice(0, -1).join(", ")} ${conjunction} ${shown.at(-1)}` : (shown[0] ?? "");
}

export function countOf(count: number, noun: string): string {
  return `${numberOf(count)} ${noun}${count === 1 ? "" : "s"}`;
}

/** With thousands separators. `toLocaleString` would load ICU data, which costs more than the rest of a run. */
export function numberOf(count: number): string {
  return String(count).replace(/\B(?=(?:\d{3})+$)/g, ",");
}

/** Users' text on one line, cut to a length that suits a message. */
export function excerpt(text: string, most = 60): string {
  const characters = [...text.slice(0, most * 8).replace(/\s+/g, " ")];
  return characters.length > most ? `${characters.slice(0, most - 1).join("")}…` : characters.join("");
}

/** A character by its look and its code point, since many look alike or like nothing. */
export function nameCharacter(character: string): string {
  const code = `U+${(character.codePointAt(0) ?? 0).toString(16).toUpperCase().padStart(4, "0")}`;
  return /[\p{C}\s]/u.test(character) ? code : `${character} (${code})`;
}
