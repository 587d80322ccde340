// An agent's own file that repeats AGENTS.md instead of importing it.

import { managedBlocksOf } from "../formats/managed-blocks.ts";
import { linesOf } from "../formats/text.ts";
import { applyEdits } from "../snapshot/change.ts";
import type { Content } from "../snapshot/content.ts";
import { oncePer } from "../snapshot/memo.ts";

const COPY_SHARE = 0.8;

export interface TextLine {
  readonly number: number;
  /** Without the blanks around it. */
  readonly text: string;
}

const textLinesOf = oncePer(({ text }: Content): TextLine[] =>
  [...linesOf(text)].map((line, index) => ({ number: index + 1, text: line.text.trim() })).filter((line) => line.text),
);
const lineSetOf = oncePer((content: Content): Set<string> => new Set(textLinesOf(content).map(({ text }) => text)));

/** The lines of `content` that `other` lacks. */
export function linesMissingFrom(other: Content, content: Content): TextLine[] {
  return textLinesOf(content).filter(({ text }) => !lineSetOf(other).has(text));
}

/** A title in common is not enough. */
export function holdsMostOf(holder: Content, content: Content): boolean {
  const lines = textLinesOf(content);
  const held = lines.filter(({ text }) => lineSetOf(holder).has(text));
  const isTitleOnly = held.length !== textLinesOf(holder).length && held.every(({ text }) => text.startsWith("#"));
  return held.length >= COPY_SHARE * lines.length && !isTitleOnly;
}

/** A copy may have grown since, or have been left behind. */
export function isCopyOf(copy: Content, original: Content): boolean {
  return holdsMostOf(copy, original) || holdsMostOf(original, copy);
}

/** Whether all of the original is blocks that a tool has written into the copy too. */
export function isKeptInStep(copy: Content, original: Content): boolean {
  const cuts = managedBlocksOf(original.text).map((span) => ({ ...span, text: "" }));
  return !applyEdits(original.text, cuts).trim() && !linesMissingFrom(copy, original).length;
}
