// Finds the name that a misspelt word was meant to be.
import { distance } from "fastest-levenshtein";

/** The candidate that is closest to `word`, whatever the letter case. */
export function nearest(word: string, candidates: Iterable<string>, most = Infinity): string | undefined {
  const typed = word.slice(0, 100).toLowerCase();
  let best: string | undefined;
  let bestDistance = Infinity;
  for (const candidate of candidates) {
    const wanted = candidate.toLowerCase();
    if (wanted === typed) return candidate;
    if (Math.abs(typed.length - wanted.length) > most) continue;
    const edits = distance(typed, wanted);
    // Two letters swapped are one typing error, not two.
    const typos = edits === 2 && [...typed].sort().join() === [...wanted].sort().join() ? 1 : edits;
    // A name that was cut short is nearer than any other that is as far off.
    const score = typed.length > 2 && wanted.startsWith(typed) ? Math.min(typos, 1.5) : typos;
    if (score >= bestDistance || typos > most) continue;
    best = candidate;
    bestDistance = score;
  }
  return best;
}

/** The candidate of which `word` is most likely a misspelling, if any. */
export function nearMiss(word: string, candidates: Iterable<string>): string | undefined {
  if (word.length < 4) return nearest(word, candidates, 0);
  return nearest(word, candidates, word.length < 10 ? 1 : 2);
}
