// Comments that turn rules off for one file, or for the next line.

import { oncePer } from "../collections.ts";
import type { Content } from "../snapshot/content.ts";
import { leadingBlock } from "../text/frontmatter.ts";
import { commentsOf, lexBlocks } from "../text/markdown.ts";
import { lineAt, linesOf, type Span, withinTest } from "../text/text.ts";

/** A comment that names several rules gives one directive for each. */
export interface Directive {
  readonly span: Span;
  /** What follows "lint-instructions-". */
  readonly verb: string;
  /** Undefined if the comment names no rule, and so applies to all. */
  readonly rule?: string;
  /** Where a finding must start to be covered. Undefined if the verb is unknown, or the file has too many. */
  readonly reach?: Span;
}

export interface DirectiveUse extends Directive {
  readonly path: string;
  readonly state: "used" | "unused" | "unknown-verb" | "unknown-rule" | "not-run" | "past-limit";
  /** The rule that an unknown name is closest to. */
  readonly nearest?: string;
}

const PREFIX = "lint-instructions-";
/** Per file, since every finding is compared with every directive. Further ones silence nothing; the first is reported. */
export const MAX_DIRECTIVES = 1000;

export const directivesOf = oncePer(({ text }: Content): Directive[] => {
  if (!text.includes(PREFIX)) return [];
  return [...hashComments(text), ...htmlComments(text)]
    .slice(0, MAX_DIRECTIVES + 1)
    .flatMap((span) => parse(text, span))
    .slice(0, MAX_DIRECTIVES + 1)
    .map((directive, index) => (index < MAX_DIRECTIVES ? directive : { ...directive, reach: undefined }));
});

export function covers({ rule, reach }: Directive, name: string, offset: number): boolean {
  return (rule === undefined || rule === name) && reach !== undefined && reach.start <= offset && offset <= reach.end;
}

/** Whether an earlier version of the file had the directive: for the same rule, and for a line with the same text. */
export function wasThereBefore(directive: Directive, now: Content, before: Content | undefined): boolean {
  const keyOf = ({ verb, rule, reach }: Directive, { text }: Content): string =>
    JSON.stringify([verb, rule, verb === "disable" || text.slice(reach?.start, reach?.end).trim()]);
  const key = keyOf(directive, now);
  return before !== undefined && directivesOf(before).some((old) => old.reach && keyOf(old, before) === key);
}

/** Directives written as YAML comments in the frontmatter. Anywhere else, a line that starts with "#" is a heading. */
function hashComments(text: string): Span[] {
  const block = leadingBlock(text);
  return block ? [...linesOf(text, block.yaml)].filter((line) => /^\s*#\s*lint-instructions-/.test(line.text)) : [];
}

/** Directives written as HTML comments. One that stands in code is only an example. */
function htmlComments(text: string): Span[] {
  const isOurs = ({ start, end }: Span): boolean =>
    text
      .slice(start + "<!--".length, end)
      .trimStart()
      .startsWith(PREFIX);
  const comments = [...commentsOf(text)].filter(isOurs);
  const blocks = comments.length && /```|~~~|^ {4}/m.test(text) ? lexBlocks(text, 0) : [];
  const isInCode = withinTest(blocks?.filter(({ token }) => token.type === "code") ?? []);
  return comments.filter(({ start }) => text[start - 1] !== "`" && !isInCode(start));
}

function parse(text: string, comment: Span): Directive[] {
  const start = text.indexOf(PREFIX, comment.start);
  // What follows " -- " is the reason.
  const [words = ""] = text.slice(start, comment.end).split(/\s--\s|-->/, 1);
  const [first, ...names] = [...words.matchAll(/[^\s,]+/g)];
  const verb = first?.[0].slice(PREFIX.length) ?? "";
  const { next } = lineAt(text, comment.end);
  const reaches: Record<string, Span> = {
    disable: { start: 0, end: text.length },
    "disable-next-line": { start: next, end: lineAt(text, next).end },
  };
  const reach = Object.hasOwn(reaches, verb) ? reaches[verb] : undefined;
  if (!reach || !names.length) return [{ verb, reach, span: { start, end: start + PREFIX.length + verb.length } }];
  return names.map(({ 0: rule, index }) => ({
    verb,
    rule,
    reach,
    span: { start: start + index, end: start + index + rule.length },
  }));
}
