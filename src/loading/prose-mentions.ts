// `@path` in running text, outside fences and code spans, as recorded for Copilot.
import { linesOf, withoutPunctuation } from "../formats/text.ts";
import type { Content } from "../snapshot/content.ts";
import { oncePer } from "../snapshot/memo.ts";
import { MAX_MENTIONS, type Mention } from "./imports.ts";

/** An `@` after a character that an e-mail address could end in is no import. */
const BACKTICKS_OR_MENTION = /`+|(?<![\w.+-])@([^\s@<>"'`][^\s<>"'`]*)/g;

export const proseMentions = oncePer(({ text }: Content): Mention[] => {
  const mentions: Mention[] = [];
  let fence: string | undefined;
  for (const line of text.includes("@") ? linesOf(text) : []) {
    // Neither the length of a fence nor its indent matters.
    const marker = /^\s*(```|~~~)/.exec(line.text)?.[1];
    if (marker && marker === (fence ?? marker)) fence = fence ? undefined : marker;
    else if (!fence && line.text.includes("@")) {
      for (const mention of mentionsInLine(line.text, line.start)) {
        if (mentions.push(mention) === MAX_MENTIONS) return mentions;
      }
    }
  }
  return mentions;
});

function* mentionsInLine(line: string, offset: number): Generator<Mention> {
  let span: string | undefined;
  for (const { 0: token, 1: word, index } of line.matchAll(BACKTICKS_OR_MENTION)) {
    if (word === undefined) {
      if (token === (span ?? token)) span = span ? undefined : token;
      continue;
    }
    const target = withoutPunctuation(word);
    if (!span && /[./]/.test(target)) yield { start: offset + index, end: offset + index + 1 + target.length, target };
  }
}
