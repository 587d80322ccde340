// An agent's own file that repeats AGENTS.md instead of importing it.

import { oncePer } from "../../collections.ts";
import { applyEdits } from "../../snapshot/change.ts";
import type { Content } from "../../snapshot/content.ts";
import { managedBlocksOf } from "../../text/managed-blocks.ts";

const COPY_SHARE = 0.8;
const REPEATED_SHARE = 1 / 3;
const MIN_REPEATED_LINES = 5;
/** Two guides that were written apart for one project share under a tenth of their phrases. */
const REPEATED_PHRASE_SHARE = 0.2;
const MIN_REPEATED_PHRASES = 30;

const LIST_MARKER = /^\s*(?:[-*+]|\d+[.)]) /;
const STANDS_ALONE = /^(?:#|\||```)/;

interface TextLine {
  readonly number: number;
  /** Without the blanks around it. */
  readonly text: string;
  /** The normalised text of the paragraph or list item that this line is in. */
  readonly wording: string;
}

/** Normalises a passage, so that a formatter's wrapping, bullets and emphasis marks make no difference. */
export function wordingOf(passage: string): string {
  return passage.replace(LIST_MARKER, "").replace(/\s+/g, "").replaceAll("_", "*");
}

const textLinesOf = oncePer(({ text }: Content): TextLine[] => {
  const lines = text.split("\n").map((line) => line.trim());
  const found: TextLine[] = [];
  for (let first = 0, end = 1; first < lines.length; first = end++) {
    if (!lines[first]) continue;
    while (goesOn(lines[end - 1] as string, lines[end])) end++;
    const wording = wordingOf(lines.slice(first, end).join(" "));
    for (let index = first; index < end; index++)
      found.push({ number: index + 1, text: lines[index] as string, wording });
  }
  return found;
});

/** Whether two lines are of one paragraph or list item. */
function goesOn(previous: string, line: string | undefined): boolean {
  return !!line && !LIST_MARKER.test(line) && !STANDS_ALONE.test(previous) && !STANDS_ALONE.test(line);
}

const knownTo = oncePer(
  (content: Content): Set<string> => new Set(textLinesOf(content).flatMap(({ text, wording }) => [text, wording])),
);

function holds(other: Content, { text, wording }: TextLine): boolean {
  const known = knownTo(other);
  return known.has(text) || known.has(wording);
}

/** The lines of `content` that `other` lacks. */
export function linesMissingFrom(other: Content, content: Content): TextLine[] {
  return textLinesOf(content).filter((line) => !holds(other, line));
}

/** Whether `other` has most of the lines of `content`. Shared headings alone are not enough. */
export function holdsMostOf(other: Content, content: Content): boolean {
  const lines = textLinesOf(content);
  const held = lines.filter((line) => holds(other, line));
  const isTitleOnly = held.length !== textLinesOf(other).length && held.every(({ text }) => text.startsWith("#"));
  return held.length >= COPY_SHARE * lines.length && !isTitleOnly;
}

/** Whether so much of a guide stands in a file already that an import would repeat it, and may contradict it. */
export function repeatsMuchOf(other: Content, guide: Content): boolean {
  const lines = textLinesOf(guide).filter(({ text }) => !STANDS_ALONE.test(text));
  const held = lines.filter((line) => holds(other, line)).length;
  if (held >= MIN_REPEATED_LINES && held >= REPEATED_SHARE * lines.length) return true;
  const shared = [...phrasesOf(guide)].filter((phrase) => phrasesOf(other).has(phrase)).length;
  return shared >= MIN_REPEATED_PHRASES && shared >= REPEATED_PHRASE_SHARE * phrasesOf(guide).size;
}

/** Each run of three words. These outlast the light rewording that makes every line of a copy differ. */
const phrasesOf = oncePer(({ text }: Content): Set<string> => {
  const words = text.toLowerCase().match(/\p{L}+/gu) ?? [];
  return new Set(words.slice(2).map((word, index) => `${words[index]} ${words[index + 1]} ${word}`));
});

/** True in either direction, since a copy may have grown, or may have missed later edits. */
export function isCopyOf(copy: Content, original: Content): boolean {
  return holdsMostOf(copy, original) || holdsMostOf(original, copy);
}

/** Whether a file is nothing but blocks that a tool writes, and perhaps a title. */
export function isAllManaged({ text }: Content): boolean {
  const cuts = managedBlocksOf(text).map((span) => ({ ...span, text: "" }));
  return cuts.length > 0 && /^(?:#.*)?$/.test(applyEdits(text, cuts).trim());
}
