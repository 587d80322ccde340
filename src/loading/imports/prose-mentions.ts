// `@path` in running text, outside fences and code spans, as recorded for Copilot.

import { oncePer } from "../../collections.ts";
import type { Content } from "../../snapshot/content.ts";
import { linesOf, withoutPunctuation } from "../../text/text.ts";
import { MAX_AT_SIGNS, MAX_PATH_LENGTH, type Mention, type Syntax } from "./grammar.ts";

/** The offsets of each "@" and "＠" that is not in code. Undefined if they are past our limit. */
export const signsInProse = oncePer(({ text }: Content): number[] | undefined => {
  const offsets: number[] = [];
  let fence: string | undefined;
  for (const line of /[@＠]/.test(text) ? linesOf(text) : []) {
    // Neither the length of a fence nor its indent matters.
    const marker = /^\s*(```|~~~)/.exec(line.text)?.[1];
    if (marker && marker === (fence ?? marker)) fence = fence ? undefined : marker;
    else if (!fence) for (const index of signsInLine(line.text)) offsets.push(line.start + index);
    if (offsets.length > MAX_AT_SIGNS) return undefined;
  }
  return offsets;
});

function* signsInLine(line: string): Generator<number> {
  let span: string | undefined;
  for (const { 0: token, index } of line.matchAll(/`+|[@＠]/g)) {
    if (!token.startsWith("`")) {
      if (!span) yield index;
    } else if (token === (span ?? token)) span = span ? undefined : token;
  }
}

const WORD = /^[^\s<>"'`]*/;

export const PROSE_SYNTAX: Pick<Syntax, "spell" | "allowsBefore" | "allowsAfter"> = {
  spell: (path) => (WORD.exec(path)?.[0] !== path ? undefined : `@${/^(?!@).*[./]/.test(path) ? "" : "./"}${path}`),
  // An e-mail address could end in these.
  allowsBefore: (character) => !/[\w.+-]/.test(character),
  allowsAfter: (_, following) => !withoutPunctuation(WORD.exec(following)?.[0] ?? ""),
};

export const proseMentions = oncePer((content: Content): Mention[] | undefined => {
  const { text } = content;
  let wordEnd = 0;
  return signsInProse(content)?.flatMap((start) => {
    if (start < wordEnd || text[start] !== "@" || text[start + 1] === "@") return [];
    if (!PROSE_SYNTAX.allowsBefore(text[start - 1] ?? " ")) return [];
    const word = WORD.exec(text.slice(start + 1, start + MAX_PATH_LENGTH))?.[0] ?? "";
    const written = withoutPunctuation(word);
    wordEnd = start + 1 + word.length;
    return /[./]/.test(written) ? [{ start, end: start + 1 + written.length, written }] : [];
  });
});
