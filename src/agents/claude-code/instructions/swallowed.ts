// Text that Claude Code strips, or searches for no imports, because something above it was left open.

import { once, oncePer } from "../../../collections.ts";
import { parses } from "../../../loading/frontmatter.ts";
import { isProse } from "../../../loading/names.ts";
import type { Opener } from "../../../model/losses/imports.ts";
import type { FoundLoss } from "../../../model/losses/index.ts";
import type { Project } from "../../../model/project.ts";
import type { Content } from "../../../snapshot/content.ts";
import { commentsOf, isBlockComment, lexBlocks } from "../../../text/markdown.ts";
import { lineAt, locator, type Span } from "../../../text/text.ts";
import { frontmatterOf } from "../frontmatter.ts";
import { documentOf } from "./document.ts";
import { surveyOf } from "./survey.ts";

interface Swallowed {
  readonly by: Opener;
  readonly opener: Span;
  /** Where what is swallowed ends. */
  readonly end: number;
}

export function* swallowedLosses(project: Project): Generator<FoundLoss<"swallowed-text">> {
  const { files, refusals } = surveyOf(project);
  // A file may have lost all of its text.
  for (const { path } of [...files, ...refusals.filter(({ cause }) => cause === "empty")].filter(isProse)) {
    const content = project.snapshot.read(path)?.content;
    for (const { by, opener, lastLine } of content?.isText ? swallowedIn(content) : []) {
      yield { at: { path, span: { start: opener.start, end: opener.end } }, data: { by, lastLine } };
    }
  }
}

const swallowedIn = oncePer((content: Content): (Swallowed & { lastLine: number })[] => {
  const { text } = content;
  const locate = once(() => locator(text));
  return [...byDashes(content), ...byBlocks(content)].map((swallowed) => ({
    ...swallowed,
    lastLine: locate()(text.slice(0, swallowed.end).trimEnd().length).line,
  }));
});

function* byDashes(content: Content): Generator<Swallowed> {
  const frontmatter = frontmatterOf(content);
  const { block, fields, state } = frontmatter;
  if (!block || state === "unchecked") return;
  const inside = content.text.slice(block.yaml.start, block.yaml.end).replace(/^# *lint-instructions-.*/gm, "");
  const hasKeys = fields.some(({ key }) => /^[a-z_$]\S*$|^Paths$/.test(key));
  const isOneParagraph = !/\n\r?\n\S/.test(inside);
  // A key with a full-width colon is text to YAML, but was meant as frontmatter.
  const isFrontmatter = hasKeys ? parses(frontmatter) || isOneParagraph : isOneParagraph && /^[a-z]\w*：/.test(inside);
  if (inside.trim() && !isFrontmatter) yield { by: "dashes", opener: lineAt(content.text, 0), end: block.end };
}

const FENCE = /^\uFEFF? {0,3}(`{3,}|~{3,})(.*)/gm;
const IMPORT_LIKE = /(?:^|\s)@\S+\.md\b/;

function* byBlocks(content: Content): Generator<Swallowed> {
  const { text } = content;
  if (!mayBeOpen(text)) return;
  for (const { token, start, end } of lexBlocks(text, documentOf(content).bodyStart) ?? []) {
    const opener = lineAt(text, start);
    const raw = token.raw.trim();
    if (isBlockComment(token)) {
      if (holdsAnotherComment(raw)) yield { by: "comment", opener, end };
    } else if (token.type === "html" && raw.startsWith("<!--")) {
      if (IMPORT_LIKE.test(raw)) yield { by: "open-comment", opener, end };
    } else if (token.type === "code" && isOpenFence(token.raw) && (/\n\s*\n/.test(raw) || IMPORT_LIKE.test(raw))) {
      yield { by: "fence", opener, end };
    }
  }
}

/** A quick look that spares nearly every file the lexer. */
export function mayBeOpen(text: string): boolean {
  const comments = [...commentsOf(text)];
  const isAfterLast = text.includes("<!--", comments.at(-1)?.end ?? 0);
  return (
    isAfterLast || comments.some(({ start, end }) => holdsAnotherComment(text.slice(start, end))) || isOpenFence(text)
  );
}

function holdsAnotherComment(raw: string): boolean {
  return raw.slice("<!--".length, raw.indexOf("-->")).includes("<!--");
}

function isOpenFence(text: string): boolean {
  let open: string | undefined;
  for (const [, marks = "", info = ""] of text.matchAll(FENCE)) {
    if (open === undefined) open = marks.startsWith("`") && info.includes("`") ? undefined : marks;
    else if (marks.startsWith(open) && !info.trim()) open = undefined;
  }
  return open !== undefined;
}
