// Small helpers for putting names and users' text into messages.
import { distance } from "fastest-levenshtein";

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

/** The candidate that is closest to `word`, whatever the letter case. */
export function nearest(word: string, candidates: Iterable<string>, most = Infinity): string | undefined {
  const typed = word.slice(0, 100).toLowerCase();
  let [best, bestDistance]: [string | undefined, number] = [undefined, Infinity];
  for (const candidate of candidates) {
    const wanted = candidate.toLowerCase();
    if (wanted === typed) return candidate;
    if (Math.abs(typed.length - wanted.length) > most) continue;
    const edits = distance(typed, wanted);
    // Two letters swapped are one slip of the hand, not two.
    const slips = edits === 2 && [...typed].sort().join() === [...wanted].sort().join() ? 1 : edits;
    // A name that was cut short is nearer than any other that is as far off.
    const score = typed.length > 2 && wanted.startsWith(typed) ? Math.min(slips, 1.5) : slips;
    if (score < bestDistance && slips <= most) [best, bestDistance] = [candidate, score];
  }
  return best;
}

/** The candidate of which `word` is most likely a misspelling, if any. */
export function nearMiss(word: string, candidates: Iterable<string>): string | undefined {
  return nearest(word, candidates, word.length < 4 ? 0 : word.length < 10 ? 1 : 2);
}
