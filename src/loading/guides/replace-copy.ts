// Takes the text that a file shares with AGENTS.md out of it, and puts an import in its place.

import { replace } from "../../edits/fixes.ts";
import { bodyStartOf, insertAtTop } from "../../edits/top-line.ts";
import { applyEdits, type Edit } from "../../snapshot/change.ts";
import { Content } from "../../snapshot/content.ts";
import { managedBlocksOf } from "../../text/managed-blocks.ts";
import { lexBlocks, type MarkdownBlock } from "../../text/markdown.ts";
import { lineEndOf, type Span } from "../../text/text.ts";
import { holdsMostOf, linesMissingFrom, wordingOf } from "./copy.ts";

/** A block, in the parts that make sense one by one. Half a sentence, a code block or a table would be nonsense. */
interface Passage {
  readonly kind: "heading" | "steps" | "managed" | "other";
  readonly parts: readonly string[];
}

interface KeptPassage extends Passage {
  readonly kept: readonly string[];
}

/**
 * Leaves the import and what is the copy's own, under the headings that it had. A block that a tool rewrites stays.
 * Undefined if what is left would make no sense alone, or would still repeat the original.
 */
export function replaceCopy(copy: Content, original: Content, importLine: string): Edit | undefined {
  const { text } = copy;
  const passages = passagesOf(text);
  const originals = passagesOf(original.text);
  if (!passages || !originals) return undefined;
  const shared = new Set(originals.flatMap(({ parts }) => [...parts, parts.join("\n")].map(comparable)));
  const isShared = (part: string): boolean => shared.has(comparable(part));
  const sifted = passages.map(({ kind, parts }) => {
    if (kind === "managed") return { kind, parts, kept: parts };
    return { kind, parts, kept: isShared(parts.join("\n")) ? [] : parts.filter((part) => !isShared(part)) };
  });
  if (sifted.some((_, index) => isFragment(sifted, index))) return undefined;

  const own = withHeadings(sifted).join("\n\n");
  const body = own && own + (text.endsWith("\n") ? "\n" : "");
  const bridged = body ? applyEdits(body, [insertAtTop(body, importLine, 0)]) : `${importLine}\n`;
  const change = replace({ start: bodyStartOf(text), end: text.length }, bridged.replaceAll("\n", lineEndOf(text)));
  const result = Content.of(applyEdits(text, [change]));
  const losesLine = linesMissingFrom(Content.of(`${result.text}\n\n${original.text}`), copy).some(
    (line) => !line.text.startsWith("```"),
  );
  return losesLine || holdsMostOf(result, original) ? undefined : change;
}

/** The language on a fence says nothing to an agent. */
function comparable(part: string): string {
  return wordingOf(part.replace(/^(`{3,}).*/, "$1"));
}

function passagesOf(text: string): Passage[] | undefined {
  const passages: Passage[] = [];
  let from = bodyStartOf(text);
  const managed = managedBlocksOf(text).filter(({ start }) => start >= from);
  for (const span of [...managed, { start: text.length, end: text.length }]) {
    const blocks = lexBlocks(text.slice(0, span.start), from);
    if (!blocks) return undefined;
    for (const block of blocks) passages.push(passageOf(block, sourceOf(text, block)));
    passages.push({ kind: "managed", parts: [sourceOf(text, span)] });
    from = span.end;
  }
  return passages.filter(({ parts }) => parts[0]);
}

function sourceOf(text: string, { start, end }: Span): string {
  return text
    .slice(start, end)
    .replaceAll("\r\n", "\n")
    .replace(/^\s*\n/, "")
    .trimEnd();
}

function passageOf({ token }: MarkdownBlock, source: string): Passage {
  if (token.type === "list") {
    const items = source.split(/\n(?=(?:[-*+]|\d+[.)]) )/).map((item) => item.trimEnd());
    return { kind: token.ordered ? "steps" : "other", parts: items };
  }
  const isProse = token.type === "paragraph" && !source.startsWith("|");
  return {
    kind: token.type === "heading" ? "heading" : "other",
    parts: isProse ? source.split(/(?<=\p{STerm})\n/u) : [source],
  };
}

/** Whether what is kept makes no sense alone: only some steps of a list, a heading with no text, or one side of a colon. */
function isFragment(passages: readonly KeptPassage[], index: number): boolean {
  const { kind, parts, kept } = passages[index] as KeptPassage;
  const isTitle = index === 0 && kind === "heading";
  if (kind === "heading") return !isTitle && kept.length > 0 && !hasTextBelow(passages, index);
  if (kind === "steps" && kept.length > 0 && kept.length < parts.length) return true;
  const next = passages[index + 1];
  const last = parts.at(-1) ?? "";
  if (!next || next.kind === "heading" || !/[:：][*_]*$/.test(last)) return false;
  return next.kept.length !== (kept.includes(last) ? next.parts.length : 0);
}

function hasTextBelow(passages: readonly KeptPassage[], index: number): boolean {
  const levelOf = ({ parts }: KeptPassage): number => /^#*/.exec(parts[0] ?? "")?.[0].length ?? 0;
  const level = levelOf(passages[index] as KeptPassage);
  for (let below = index + 1; below < passages.length; below++) {
    const passage = passages[below] as KeptPassage;
    if (passage.kind === "heading" && levelOf(passage) <= level) return false;
    if (passage.kind !== "heading" && passage.kept.length) return true;
  }
  return false;
}

/** What is kept, each piece under the last heading before it. */
function withHeadings(passages: readonly KeptPassage[]): string[] {
  const pieces: string[] = [];
  let heading: readonly string[] = [];
  for (const { kind, parts, kept } of passages) {
    if (kind === "heading") heading = kept.length ? [] : parts;
    if (!kept.length) continue;
    pieces.push(...(kind === "managed" ? [] : heading), kept.join("\n"));
    heading = [];
  }
  return pieces;
}
