import { oncePer } from "../collections.ts";
import type { Content } from "../snapshot/content.ts";
import { lexBlocks } from "../text/markdown.ts";
import { type Span, startOf } from "../text/text.ts";

/** The code blocks of a Markdown file. If it cannot be parsed, all of it may be code. */
export const codeBlocksOf = oncePer(({ text }: Content): Span[] => {
  const blocks = lexBlocks(text, startOf(text));
  if (!blocks) return [{ start: 0, end: text.length }];
  return blocks.flatMap(({ token, start, end }) => {
    if (token.type === "code") return [{ start, end }];
    // A fence in a list or a quote has no place of its own, so its markers are paired by hand.
    const markers = [...text.slice(start, end).matchAll(/^[ \t>]*(?:`{3,}|~{3,})/gm)];
    const offsets = [...markers.map(({ index }) => start + index), end];
    return markers.flatMap((_, at) => (at % 2 ? [] : [{ start: offsets[at] ?? 0, end: offsets[at + 1] ?? 0 }]));
  });
});
