// Tells a randomly generated value from a placeholder that a person typed.

/** These words are too long to turn up in a random key by chance. */
const PLACEHOLDER_WORD =
  /example|placeholder|redacted|changeme|dummy|sample|passw[o0]rd|(?<![a-z])(?:your|fake|mock)[-_]/i;

/** The starts of sample keys, which vendors print in their manuals or build into their local emulators. */
const PUBLISHED = [
  "16C7e42F292c", // GitHub
  "1B4a2e77838347", // GitHub
  "4eC39HqLyjWD", // Stripe
  "BQokikJOvBiI", // Stripe
  "Eby8vdM02xNO", // Azurite
  "C2y6yDjf5/R+", // The Cosmos DB emulator
  "N7UND0UgjKTV", // A local Supabase
  "QWxhZGRpbjpv", // RFC 7617
  "mF_9.B5f-4.1", // RFC 6750
  "550e8400-e29b", // The usual sample UUIDs
  "123e4567-e89b",
];

/** Whether the value has a word like "example", repeats itself, counts upwards, or is a vendor's sample. */
export function isPlaceholder(value: string): boolean {
  if (PLACEHOLDER_WORD.test(value) || PUBLISHED.some((start) => value.includes(start))) return true;
  return /(.)\1{5}|\.{3}|…|\*{3}/.test(value) || countsUp(value) || repeats(value);
}

/** Neither a placeholder, nor words and numbers. */
export function looksRandom(value: string): boolean {
  if (isPlaceholder(value)) return false;
  const letters = value.replace(/[^A-Za-z\d]/g, "");
  const words = (value.match(/[A-Z]?[a-z]{3,}|[A-Z]{4,}(?![a-z])/g) ?? []).filter(isPronounceable);
  return /[A-Za-z]/.test(letters) && words.join("").length < letters.length * 0.55;
}

function isPronounceable(word: string): boolean {
  return /[aeiouy]/i.test(word) && !/[^aeiouy]{4}|q[^u]|^[a-f]+$/i.test(word);
}

/** As in "abcdef", "a1b2c3d4e5" and "abc123def456". */
function countsUp(value: string): boolean {
  const lower = value.toLowerCase();
  const rises = (text: string, length: number): boolean => {
    let run = 1;
    for (let at = 1; at < text.length && run < length; at++)
      run = text.charCodeAt(at) === text.charCodeAt(at - 1) + 1 ? run + 1 : 1;
    return run >= length;
  };
  const parts = [lower.replace(/[^a-z]/g, ""), lower.replace(/\D/g, "")];
  return rises(lower, 6) || parts.some((part) => rises(part, 6)) || /abc123|123abc|a1b2c3|1a2b3c/.test(lower);
}

function repeats(value: string): boolean {
  const count = value.length - 3;
  const pieces = new Set(Array.from({ length: count }, (_, at) => value.slice(at, at + 4)));
  return pieces.size < count * 0.7;
}
