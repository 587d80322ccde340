// What Claude Code makes of the text of an instruction file: what it strips, and what it takes for an import.

import { oncePer } from "../../../collections.ts";
import { MAX_AT_SIGNS, MAX_PATH_LENGTH } from "../../../loading/imports/grammar.ts";
import type { Content } from "../../../snapshot/content.ts";
import { commentsOf, isBlockComment, lexBlocks, type Token, withoutComments } from "../../../text/markdown.ts";
import { startOf, withinTest } from "../../../text/text.ts";
import { findBlock } from "../frontmatter.ts";
import { quickSigns } from "./quick-signs.ts";

export type SignContext = "prose" | "code block" | "code span" | "comment" | "HTML block" | "link";

/** One "@" in the body. */
export interface AtSign {
  readonly offset: number;
  readonly context: SignContext;
  /** What Claude Code tries to import for it. A list item is read twice, raw and parsed, so there may be two. */
  readonly paths: readonly string[];
}

export interface Document {
  readonly bodyStart: number;
  /** Whether anything is left once frontmatter and block comments are gone. A file without is not loaded. */
  readonly hasText: boolean;
  readonly signs: readonly AtSign[];
  /** Past our limits, so that its imports are unknown. */
  readonly isUnchecked: boolean;
}

export const documentOf = oncePer(({ text }: Content): Document => {
  const bodyStart = findBlock(text)?.end ?? startOf(text);
  const body = text.slice(bodyStart);
  // The blanks after frontmatter go with it, so an indented first line is then no code block.
  const blanks = bodyStart > startOf(text) ? body.length - body.trimStart().length : 0;
  const signs = body.includes("@")
    ? (quickSigns(text, bodyStart + blanks) ?? lexedSigns(text, bodyStart + blanks))
    : [];
  return { bodyStart, hasText: hasText(body), signs: signs ?? [], isUnchecked: !signs };
});

function hasText(body: string): boolean {
  if (!body.trimStart().startsWith("<!--")) return body.trim() !== "";
  if (withoutComments(body).trim()) return true;
  return lexBlocks(body, 0)?.some(({ token }) => token.raw.trim() && !isBlockComment(token)) ?? true;
}

/** The text as it is sent: without frontmatter, block comments and the blanks around it. */
export const sentTextOf = oncePer((content: Content): string => {
  const body = content.text.slice(documentOf(content).bodyStart);
  const blocks = body.includes("<!--") ? lexBlocks(body, 0) : undefined;
  const kept = blocks?.map(({ token }) => (isBlockComment(token) ? withoutComments(token.raw).trimStart() : token.raw));
  return (kept?.join("") ?? body).trim();
});

interface OpenSign {
  offset: number;
  context: SignContext;
  paths: string[];
}

export function lexedSigns(text: string, bodyStart: number): AtSign[] | undefined {
  const signs = offsetsOfAt(text, bodyStart).map((offset): OpenSign => ({ offset, context: "link", paths: [] }));
  const blocks = signs.length > MAX_AT_SIGNS ? undefined : lexBlocks(withPlainTagNames(text), bodyStart, "@");
  let first = 0;
  for (const { token, start } of blocks ?? []) {
    while ((signs[first]?.offset ?? Infinity) < start) first++;
    visit(token, signs.slice(first, first + offsetsOfAt(token.raw).length), false);
  }
  return blocks && signs;
}

/** Claude Code takes `<my_rules>` for HTML. CommonMark does so only for `<my-rules>`, which is as long. */
function withPlainTagNames(text: string): string {
  return text.replace(/<\/?[a-z][\w-]*/gi, (tag) => tag.replaceAll("_", "-"));
}

/** Tokens have no positions, but no token adds or drops an "@". So each is handed the signs that it holds. */
function visit(token: Token, signs: OpenSign[], isInListItem: boolean): void {
  if (!signs.length) return;
  const mark = (context: SignContext): void => {
    for (const sign of signs) sign.context = context;
  };
  if (token.type === "code") mark("code block");
  else if (token.type === "codespan") mark("code span");
  else if (token.type === "html") visitHtml(token, signs);
  else if (token.type !== "image") {
    if (token.type === "text" || token.type === "escape") mark("prose");
    if (token.type === "text" || (token.type === "paragraph" && isInListItem)) scan(token.text, signs);
    let next = 0;
    const inner = "tokens" in token ? token.tokens : [];
    for (const child of ("items" in token ? token.items : inner) ?? []) {
      const from = next;
      next += offsetsOfAt(child.raw).length;
      visit(child, signs.slice(from, next), token.type === "list_item");
    }
  }
}

/** Only what stands beside the comments of a block that starts with one is searched. */
function visitHtml(token: Token, signs: OpenSign[]): void {
  const context = token.raw.trimStart().startsWith("<!--") ? "comment" : "HTML block";
  for (const sign of signs) sign.context = context;
  if (!isBlockComment(token)) return;
  const isInComment = withinTest([...commentsOf(token.raw)]);
  const offsets = offsetsOfAt(token.raw);
  const beside = signs.filter((_, index) => !isInComment(offsets[index] as number));
  for (const sign of beside) sign.context = "prose";
  scan(withoutComments(token.raw), beside);
}

/** After whitespace or at the start of a run of text, and up to the next whitespace or backslash. */
const IMPORT = /(?<=^|\s)@((?:[^\s\\]|\\ )+)/y;
const PATH_START = /^(?:[\w.-]|~\/|\/.)/;

function scan(text: string, signs: OpenSign[]): void {
  for (const [index, offset] of offsetsOfAt(text).entries()) {
    const from = Math.max(0, offset - 1);
    IMPORT.lastIndex = offset - from;
    const word = IMPORT.exec(text.slice(from, offset + MAX_PATH_LENGTH))?.[1] ?? "";
    const path = word.replace(/#.*/s, "").replaceAll("\\ ", " ").trimEnd();
    const paths = signs[index]?.paths;
    if (PATH_START.test(path) && !paths?.includes(path)) paths?.push(path);
  }
}

function offsetsOfAt(text: string, from = 0): number[] {
  const offsets = [];
  for (let at = text.indexOf("@", from); at >= 0; at = text.indexOf("@", at + 1)) offsets.push(at);
  return offsets;
}
