import { linesOf, type Span } from "./text.ts";

const OPENING_COMMENT = /^<!--.*(?<![a-z])(?:begin|start)(?![a-z])/i;
const CLOSING_COMMENT = /^<!--(?:\s*\/|.*(?<![a-z])end(?![a-z]))/i;
const OPENING_TAG = /^<([a-z]+(?:-[a-z]+)+)>$/;

/**
 * The stretches of a Markdown file that a tool rewrites, with their markers: from a comment that says "begin" or
 * "start" to one that says "end", or between a pair of tags such as `<some-tool-rules>`.
 */
export function managedBlocksOf(text: string): Span[] {
  const blocks: Span[] = [];
  let open: { start: number; tag?: string } | undefined;
  for (const { start, end, text: raw } of text.includes("<") ? linesOf(text) : []) {
    const line = raw.trim();
    if (!open) {
      const tag = OPENING_TAG.exec(line)?.[1];
      if (tag || OPENING_COMMENT.test(line)) open = { start, tag };
    } else if (open.tag ? line === `</${open.tag}>` : CLOSING_COMMENT.test(line) && !OPENING_COMMENT.test(line)) {
      blocks.push({ start: open.start, end });
      open = undefined;
    }
  }
  return blocks;
}
