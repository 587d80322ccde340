// Gemini knows no Markdown: an import is a word that starts with "@", and code is whatever stands between backticks.

import { oncePer } from "../../collections.ts";
import { type Grammar, MAX_AT_SIGNS, type Mention } from "../../loading/imports/grammar.ts";
import type { Content } from "../../snapshot/content.ts";
import { type Span, withinTest } from "../../text/text.ts";

const WORD = /(?<![^ \t\r\n])@([./A-Za-z][^ \t\r\n]*)/g;

/** `codeTestOf` is asked only if there is such a word. */
export function wordsOutside(codeTestOf: (content: Content) => (offset: number) => boolean): Grammar["mentionsIn"] {
  return oncePer((content: Content): Mention[] | undefined => {
    const mentions: Mention[] = [];
    let isInCode: ((offset: number) => boolean) | undefined;
    for (const { 0: word, 1: written = "", index } of content.text.matchAll(WORD)) {
      isInCode ??= codeTestOf(content);
      if (isInCode(index)) continue;
      if (mentions.push({ start: index, end: index + word.length, written }) > MAX_AT_SIGNS) return undefined;
    }
    return mentions;
  });
}

const mentionsIn = wordsOutside((content) => withinTest(backticksOf(content).regions));

export const TREE: Grammar = {
  maxHops: 5,
  repeats: "always",
  mentionsIn,
  spell: (path) => (/[ \t]/.test(path) ? undefined : `@${/^[.A-Za-z]/.test(path) ? "" : "./"}${path}`),
  // Neither a byte order mark nor a full-width space is white space to it.
  allowsBefore: (character) => /[ \t\r\n]/.test(character),
  allowsAfter: (_, following) => /^(?:[ \t]|$)/.test(following),
};

/** The "flat" import format. It has no depth limit, and takes a file's imports from the last to the first. */
export const FLAT: Grammar = {
  ...TREE,
  maxHops: Infinity,
  repeats: "per-entry",
  mentionsIn: (content) => mentionsIn(content)?.toReversed(),
};

/**
 * Backticks pair across the whole file. A run opens with as many of its ticks as a later run can close, or else
 * closes itself. Gemini finds that by backtracking; knowing the longest run ahead keeps it linear.
 */
export const backticksOf = oncePer(({ text }: Content): { regions: Span[]; stray: number | undefined } => {
  const starts: number[] = [];
  const ends: number[] = [];
  for (let at = text.indexOf("`"); at >= 0; at = text.indexOf("`", at)) {
    starts.push(at);
    while (text[at] === "`") at++;
    ends.push(at);
  }
  const lengthOf = (run: number): number => (ends[run] as number) - (starts[run] as number);
  const longestFrom = new Int32Array(starts.length + 1);
  for (let run = starts.length - 1; run >= 0; run--)
    longestFrom[run] = Math.max(lengthOf(run), longestFrom[run + 1] as number);

  const regions: Span[] = [];
  for (let run = 0; run < starts.length; ) {
    const start = starts[run] as number;
    const length = lengthOf(run);
    const ticks = Math.min(length, longestFrom[run + 1] as number);
    if (length === 1 && ticks === 0) return { regions, stray: start };
    const closesItself = ticks * 2 <= length;
    if (!closesItself) for (run++; lengthOf(run) < ticks; ) run++;
    const end = closesItself ? start + length - (length % 2) : (starts[run] as number) + ticks;
    regions.push({ start, end });
    starts[run] = end;
    if (lengthOf(run) === 0) run++;
  }
  return { regions, stray: undefined };
});
