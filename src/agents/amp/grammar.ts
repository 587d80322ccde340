// Amp's mentions are ASCII, take globs, and are followed to any depth.

import { oncePer } from "../../collections.ts";
import { codeBlocksOf } from "../../loading/code-blocks.ts";
import { expand } from "../../loading/globs.ts";
import type { Grammar, Mention } from "../../loading/imports/grammar.ts";
import { PROSE_SYNTAX, proseMentions } from "../../loading/imports/prose-mentions.ts";
import type { Content } from "../../snapshot/content.ts";
import { isGlob } from "../../text/glob.ts";
import { isWithinAny, type Span, withoutPunctuation } from "../../text/text.ts";

/** Amp's own limit, for one pattern. */
const MAX_MATCHES = 1000;
/** Our limit on the patterns in one file, since each may search the whole repository. */
const MAX_PATTERNS = 200;

const mentionsIn = oncePer((content: Content): Mention[] | undefined => {
  const candidates = proseMentions(content);
  const code = candidates?.length ? codeIn(content) : [];
  const mentions = candidates?.flatMap(({ start, written: word }) => {
    const written = withoutPunctuation(asciiStartOf(word));
    const isIgnored = !/[./]/.test(written) || written.startsWith("**/") || isWithinAny(code, start);
    return isIgnored ? [] : [{ start, end: start + 1 + written.length, written }];
  });
  return mentions && mentions.filter(({ written }) => isGlob(written)).length <= MAX_PATTERNS ? mentions : undefined;
});

export const GRAMMAR: Grammar = {
  maxHops: Infinity,
  repeats: "never",
  mentionsIn,
  spell: (path) => (asciiStartOf(path) === path ? PROSE_SYNTAX.spell(path) : undefined),
  allowsBefore: PROSE_SYNTAX.allowsBefore,
  allowsAfter: (written, following) => PROSE_SYNTAX.allowsAfter(written, asciiStartOf(following)),
  expand: (snapshot, pattern) =>
    snapshot
      .memo(`amp:${pattern}`, () => expand(snapshot, pattern, undefined, { nocase: true }))
      .filter((path) => snapshot.resolve(path).kind === "file")
      .slice(0, MAX_MATCHES),
};

function asciiStartOf(text: string): string {
  return /^[\0-\x7f]*/.exec(text)?.[0] ?? "";
}

/** Indented code and `<code>` hide a mention too. */
function codeIn(content: Content): Span[] {
  const elements = [...content.text.matchAll(/<code>[^<]*<\/code>/g)];
  return [
    ...(/^(?: {4}|\t).*@/m.test(content.text) ? codeBlocksOf(content) : []),
    ...elements.map(({ 0: element, index }) => ({ start: index, end: index + element.length })),
  ];
}
