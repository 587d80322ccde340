// A CLAUDE.md that repeats AGENTS.md instead of importing it.

import { documentOf } from "../agents/claude-code/instructions/document.ts";
import { lexBlocks, type Token } from "../formats/markdown.ts";
import { type Line, lineEndOf, linesOf, type Span } from "../formats/text.ts";
import { replace } from "../repairs/fixes.ts";
import { insertAtTop } from "../repairs/top-line.ts";
import type { Edit } from "../snapshot/change.ts";
import type { Content } from "../snapshot/content.ts";
import { oncePer } from "../snapshot/memo.ts";

const COPY_SHARE = 0.8;

const textLinesOf = oncePer(({ text }: Content): Line[] => {
  const lines = [];
  for (const line of linesOf(text)) if (line.text.trim()) lines.push(line);
  return lines;
});
const lineSetOf = oncePer(
  (content: Content): Set<string> => new Set(textLinesOf(content).map((line) => line.text.trim())),
);

/** The lines of the original that the copy lacks. */
export function driftedLines(copy: Content, original: Content): Line[] {
  return textLinesOf(original).filter((line) => !lineSetOf(copy).has(line.text.trim()));
}

export function isCopyOf(copy: Content, original: Content): boolean {
  const count = textLinesOf(original).length;
  return count - driftedLines(copy, original).length >= COPY_SHARE * count;
}

/** Leaves the import and what is the copy's own, under the headings that it had. */
export function replaceCopy(copy: Content, original: Content, importLine: string): Edit | undefined {
  const { text } = copy;
  const { bodyStart } = documentOf(copy);
  const blocks = lexBlocks(text, bodyStart);
  if (!blocks) return undefined;
  const eol = lineEndOf(text);
  const isOwn = (part: string): boolean =>
    part.split("\n").some((line) => line.trim() && !lineSetOf(original).has(line.trim()));
  const kept: string[] = [];
  let heading: string | undefined;
  for (const block of blocks) {
    const own = partsOf(block.token, text, block).filter(isOwn).join(eol);
    if (block.token.type === "heading") heading = own ? undefined : text.slice(block.start, block.end).trim();
    if (!own) continue;
    kept.push(...(heading ? [heading] : []), own);
    heading = undefined;
  }
  const body = kept.length ? kept.join(eol + eol) + (text.endsWith("\n") ? eol : "") : "";
  const top = body ? insertAtTop(body, importLine, 0) : { start: 0, end: 0, text: importLine + eol };
  const start =
    text.startsWith(eol, bodyStart) && text.slice(0, bodyStart).endsWith("---") ? bodyStart + eol.length : bodyStart;
  return replace(
    { start, end: text.length },
    body.slice(0, top.start) + top.text.replace(/\r?\n/g, eol) + body.slice(top.end),
  );
}

/** The parts that can be kept or dropped one by one. Half a code block or half a table would be nonsense. */
function partsOf(token: Token, text: string, { start, end }: Span): string[] {
  const raw = text
    .slice(start, end)
    .replace(/^\s*\n/, "")
    .trimEnd();
  if (token.type === "list") return raw.split(/\r?\n(?=(?:[-*+]|\d+[.)]) )/).map((item) => item.trimEnd());
  return token.type === "paragraph" && !raw.startsWith("|") ? raw.split(/\r?\n/) : [raw];
}
