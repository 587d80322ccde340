import type { Token } from "marked";
import { lex } from "./markdown-lexer.ts";
import { replaceSpans, type Span } from "./text.ts";

export type { Token } from "marked";

/** A top-level block, with its place in the original text. */
export interface MarkdownBlock extends Span {
  readonly token: Token;
}

/**
 * The blocks of `text` from `start` on, by CommonMark. Only text that holds `inlineAround` gets inline tokens.
 * Undefined if it is past our limits.
 */
export function lexBlocks(text: string, start: number, inlineAround?: string): MarkdownBlock[] | undefined {
  const source = text.slice(start).replace(/\r\n?/g, "\n");
  const tokens = lex(source, inlineAround);
  return tokens && locate(tokens, source, originalOffsets(text, start));
}

/** Tokens have no positions, and `raw` is not always exact, so each is found again by its first line. */
function locate(tokens: Token[], source: string, toOriginal: (offset: number) => number): MarkdownBlock[] {
  let cursor = 0;
  return tokens.map((token) => {
    const found = source.startsWith(token.raw, cursor) ? cursor : source.indexOf(firstLineOf(token.raw), cursor);
    const start = found < 0 ? cursor : found;
    cursor = Math.min(source.length, start + token.raw.length);
    return { token, start: toOriginal(start), end: toOriginal(cursor) };
  });
}

function firstLineOf(text: string): string {
  return text.split("\n", 1)[0] as string;
}

/** Maps offsets in the text with CRLF made LF back to the original. They must be asked in rising order. */
function originalOffsets(text: string, start: number): (offset: number) => number {
  let shift = start;
  let nextCrlf = text.indexOf("\r\n", start);
  return (offset) => {
    while (nextCrlf >= 0 && nextCrlf < offset + shift) {
      shift++;
      nextCrlf = text.indexOf("\r\n", nextCrlf + 2);
    }
    return offset + shift;
  };
}

/** The `<!-- … -->` comments of a text. An unclosed one ends the search, which keeps it linear. */
export function* commentsOf(text: string): Generator<Span> {
  for (let start = text.indexOf("<!--"); start >= 0; ) {
    const close = text.indexOf("-->", start + 4);
    if (close < 0) return;
    yield { start, end: close + 3 };
    start = text.indexOf("<!--", close + 3);
  }
}

export function withoutComments(text: string): string {
  return replaceSpans(text, commentsOf(text), () => "");
}

/** Whether a block is HTML that starts with a comment which is closed. */
export function isBlockComment(token: Token): boolean {
  return token.type === "html" && token.raw.trimStart().startsWith("<!--") && token.raw.includes("-->");
}
