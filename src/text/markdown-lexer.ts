// The Markdown lexer, within bounds that depend on the text alone. It is linear on what people write, and far worse
// on some floods, so each step is charged beforehand for the most that it can cost.
import type { Lexer, Token } from "marked";
import { library } from "./libraries.ts";

/** The most work that one text may cost, counted in characters looked at. */
const MAX_WORK = 400_000_000;
/** Lists, quotes, links and emphasis within each other. The lexer recurses for each. */
const MAX_DEPTH = 64;
/** Each level copies its text, and tries a dozen patterns on it. */
const WORK_PER_CHARACTER = 16;
const WORK_PER_SEARCH = 8;
/** A search stops at each other mark on its way, to weigh it. */
const WORK_PER_MARK = 64;

/** Text without these is a single run of plain text, and the costly inline lexer has nothing to find in it. */
const INLINE_SYNTAX = /[*_`<[\\]| {2}\n/;
/** A pattern may start again at each character of such a run. */
const LONG_RUN = /[\s*+>_-]{256,}|[`~]{32,}|\\{32,}/g;
/** Markup that is cheap: it is closed nearby, or opens nothing. A later pattern may contain an earlier one. */
const SETTLED = [
  /(?<!`)`[^`\n]{1,256}`(?!`)/g,
  /<[^<>"'!?\n]{1,256}>|(?<=[a-z\d])_(?=[a-z\d])/gi,
  /!\[[^[\]`\n]{0,256}\]\([^()\s]{0,1024}\)/g,
  /\[[^[\]`\n]{0,256}\](?:\([^()\s]{0,1024}\)|(?![([]))/g,
  /(?<![^\s|(])(\*\*?|__?)[^\s*_][^*_\n]{0,256}(?<!\s)\1(?![^\s|).,:;])/g,
];
/** Characters that may open inline markup. For each, the lexer may search the rest of the paragraph for its closer. */
const OPENER = /[*_`<[]/g;

class PastLimits extends RangeError {}

/** The tokens of a text with LF line ends. Undefined if it is past our limits. */
export function lex(source: string, inlineAround?: string): Token[] | undefined {
  try {
    const lexer = meteredLexer();
    lexer.blockTokens(source, lexer.tokens);
    for (const { src, tokens } of lexer.inlineQueue) {
      if (inlineAround === undefined || !src.includes(inlineAround)) continue;
      if (INLINE_SYNTAX.test(src)) lexer.inlineTokens(src, tokens);
      else tokens.push({ type: "text", raw: src, text: src });
    }
    return lexer.tokens;
  } catch (error) {
    // Regular expressions have a stack of their own, of a fixed size, which a paragraph of megabytes can fill.
    if (error instanceof RangeError) return undefined;
    throw error;
  }
}

function meteredLexer(): Lexer {
  const lexer = new (library("marked").Lexer)({ gfm: false });
  let work = 0;
  let depth = 0;
  const meter = <Step extends (text: string, ...rest: never[]) => unknown>(
    step: Step,
    costOf: (text: string) => number,
  ): Step =>
    ((text, ...rest) => {
      work += costOf(text);
      if (work > MAX_WORK || ++depth > MAX_DEPTH) throw new PastLimits();
      const result = step(text, ...rest);
      depth--;
      return result;
    }) as Step;
  const { tokenizer } = lexer;
  lexer.blockTokens = meter(lexer.blockTokens.bind(lexer), blockCost);
  lexer.inlineTokens = meter(lexer.inlineTokens.bind(lexer), inlineCost);
  // At each line of a list item, the rest of its paragraph is searched for a heading's underline.
  tokenizer.text = meter(
    tokenizer.text.bind(tokenizer),
    (text) => WORK_PER_SEARCH * (text.indexOf("\n\n") + 1 || text.length),
  );
  return lexer;
}

function blockCost(text: string): number {
  let cost = WORK_PER_CHARACTER * text.length;
  for (const run of text.match(LONG_RUN) ?? []) cost += run.length ** 2;
  return cost;
}

function inlineCost(text: string): number {
  const openers = SETTLED.reduce((rest, settled) => rest.replace(settled, "."), text).match(OPENER)?.length ?? 0;
  return blockCost(text) + openers * (WORK_PER_SEARCH * text.length + WORK_PER_MARK * openers);
}
