// The parts of a Markdown file that are set as code, and the prose that is left.

import { oncePer } from "../../collections.ts";
import { codeBlocksOf } from "../../loading/code-blocks.ts";
import type { Content } from "../../snapshot/content.ts";
import { commentsOf } from "../../text/markdown.ts";
import { linesOf, replaceSpans, type Span } from "../../text/text.ts";

/** A code span, or one line of a code block. */
export interface Snippet extends Span {
  readonly text: string;
}

export interface Code {
  /** "shell" is a block that is labelled as such. */
  readonly kind: "span" | "shell" | "block";
  readonly lines: readonly Snippet[];
}

/** What is left out of a text is blanked, so that offsets still hold. */
interface Parts {
  /** The text without its comments and what is struck out. */
  readonly live: string;
  /** The code spans and blocks in `live`. */
  readonly code: readonly Code[];
  /** The part of `live` that is not code. */
  readonly prose: string;
}

/** A code span may run over a line end, but not into the next paragraph or list item. */
const CODE_SPAN = /(?<![`\\])(`{1,3})(?!`)((?:[^\n]|\n(?![ \t]*(?:[\r\n|]|[-*+] |\d+\. ))){1,1000}?)(?<!`)\1(?!`)/g;
const SHELL_FENCE = /^[ \t>]*[`~]{3,}\s*(?:(?:ba|z)?sh|shell|console)\b/i;

/** Struck-out text: `~~text~~` within one paragraph, or a <del>, <s> or <strike> element. */
const STRUCK_OUT = /~~(?=[^\s~])(?:[^~\n]|~(?!~)|\n(?!\s*\n)){1,1000}~~|<(del|s|strike)>[\s\S]{0,1000}?<\/\1>/g;
/** The text of a link to another site, or of one whose address stands elsewhere, names nothing in this repository. */
const FOREIGN_LABEL = /(?<=\[)[^[\]\n]{1,200}(?=\](?:\(<?(?:[a-z]+:)?\/\/|\[))/g;

export const splitCode = oncePer((content: Content): Parts => {
  const { text } = content;
  const blocks = codeBlocksOf(content);
  const outsideBlocks = blankedOut(text, blocks);
  const spans = [...outsideBlocks.matchAll(CODE_SPAN)].map(({ index, 1: ticks = "", 2: inner = "" }) => {
    const start = index + ticks.length + inner.length - inner.trimStart().length;
    return { start, end: start + inner.trim().length, text: inner.trim() };
  });
  const outsideCode = blankedOut(outsideBlocks, spans);
  const comments = [...commentsOf(outsideCode)];
  const uncommented = blankedOut(outsideCode, comments);
  const all = (within: string, pattern: RegExp): Snippet[] => wordsOf({ start: 0, text: within }, pattern);
  const struckOut = all(uncommented, STRUCK_OUT);
  const prose = blankedOut(uncommented, struckOut);
  const live = [comments, struckOut, all(prose, FOREIGN_LABEL)].reduce(blankedOut, text);
  const code: Code[] = [
    ...spans.map((span) => ({ kind: "span" as const, lines: [span] })),
    ...blocks.map((block) => ({
      kind: SHELL_FENCE.test(text.slice(block.start, block.end)) ? ("shell" as const) : ("block" as const),
      lines: [...linesOf(text, block)],
    })),
  ];
  const isLive = ({ lines: [first] }: Code): boolean => first !== undefined && live.startsWith(first.text, first.start);
  return { code: code.filter(isLive), prose, live };
});

/** The words of a snippet, with their places. `pattern` says what a word is. */
export function wordsOf({ start, text }: Omit<Snippet, "end">, pattern: RegExp): Snippet[] {
  return [...text.matchAll(pattern)].map(({ index, 0: word }) => ({
    start: start + index,
    end: start + index + word.length,
    text: word,
  }));
}

function blankedOut(text: string, spans: readonly Span[]): string {
  return replaceSpans(text, spans, (part) => part.replace(/[^\r\n]/g, " "));
}
