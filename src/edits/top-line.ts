import type { Edit } from "../snapshot/change.ts";
import { fencedBlock } from "../text/frontmatter.ts";
import { managedBlocksOf } from "../text/managed-blocks.ts";
import { lineAt, lineEndOf, linesOf, startOf } from "../text/text.ts";
import { insert } from "./fixes.ts";

/**
 * Puts `line` in a paragraph of its own at the top of a Markdown file, under any frontmatter and title. At the
 * bottom, an unclosed fence or comment could swallow it.
 */
export function insertAtTop(text: string, line: string, bodyStart = bodyStartOf(text)): Edit {
  const eol = lineEndOf(text);
  const belowTitle = afterTitle(text, bodyStart);
  // In a block that a tool rewrites, the line would be gone after its next run.
  const at = managedBlocksOf(text).some(({ start, end }) => start < belowTitle && belowTitle < end)
    ? bodyStart
    : belowTitle;
  const isFirst = at === startOf(text);
  const blankLine = text[at - 1] === "\n" ? eol : eol + eol;
  const before = isFirst ? "" : blankLine;
  if (at === text.length) return insert(at, before + line + (isFirst || text.endsWith("\n") ? eol : ""));
  return insert(at, before + line + eol + (lineAt(text, at).text.trim() ? eol : ""));
}

export function bodyStartOf(text: string): number {
  return fencedBlock(text)?.end ?? startOf(text);
}

function afterTitle(text: string, bodyStart: number): number {
  for (const line of linesOf(text, { start: bodyStart, end: text.length })) {
    // One-line comments may stand above the title: some linters want their directives on the first line.
    if (!line.text.trim() || /^<!--(?:(?!-->).)*-->\s*$/.test(line.text)) continue;
    if (/^ {0,3}# /.test(line.text)) return line.next;
    const underline = lineAt(text, line.next);
    return /^=+\s*$/.test(underline.text) ? underline.next : bodyStart;
  }
  return bodyStart;
}
