// Patterns in the `paths` of a rule or a skill that match nothing: by their form, or since their last file has gone.

import { corrected, replace } from "../../../edits/fixes.ts";
import type { OpenedFile } from "../../../loading/opened.ts";
import { locationIn } from "../../../loading/opened.ts";
import { emptiedPatterns, type ScopedFile, spanOfPattern } from "../../../loading/scopes/emptied.ts";
import type { FoundLoss } from "../../../model/losses/index.ts";
import type { DeadForm } from "../../../model/losses/scope.ts";
import type { Project } from "../../../model/project.ts";
import type { Edit } from "../../../snapshot/change.ts";
import { type Field, fieldNamed, pointAt } from "../../../text/fields.ts";
import { lineAt, type Span, withoutQuotes } from "../../../text/text.ts";
import { frontmatterOf } from "../frontmatter.ts";
import { scopeFrom, scopeMatches, writtenPatterns } from "../paths-field.ts";

/** A longer one is not searched for a dead form. */
const MAX_PATTERN_LENGTH = 1024;

const DEAD_FORMS: readonly (readonly [DeadForm, RegExp])[] = [
  ["leading-dot", /^\.\//],
  ["unquoted-list", /^\[.*[*/].*\]$/],
  ["spaces", /\*[^\s{]* +[^\s}]*\*/],
  ["backslash", /\w\\[\w*]/],
  ["extglob", /[@+!?*]\([^)]*\|/],
  ["brackets", /(?:^|\/)\[+(?:\.{3})?[A-Za-z]{2,}\]+(?:\/|$)/],
];

/** A rule or a skill, with the directory from which its patterns are matched. */
type FileInHome = OpenedFile & { readonly home: string };

export function* scopesOf(files: readonly FileInHome[]): Generator<ScopedFile & OpenedFile> {
  for (const file of files) {
    const { fields, values } = frontmatterOf(file.content);
    const field = fieldNamed(fields, "paths");
    if (field) yield { ...file, field, patterns: writtenPatterns(values.paths), base: file.home };
  }
}

export function emptiedPaths(project: Project, files: readonly FileInHome[]): FoundLoss<"emptied-pattern">[] {
  return [...emptiedPatterns(project, scopesOf(files), matcherOf)];
}

function matcherOf(pattern: string): (path: string) => boolean {
  const scope = scopeFrom([pattern]);
  return (path) => !scope || scopeMatches(scope, path);
}

export function deadPatterns(files: readonly FileInHome[]): FoundLoss<"dead-pattern">[] {
  return [...scopesOf(files)].flatMap((scope) => [...deadPatternsIn(scope)]);
}

function* deadPatternsIn(scope: ScopedFile & OpenedFile): Generator<FoundLoss<"dead-pattern">> {
  const { content, field, patterns } = scope;
  const isBracketed = typeof frontmatterOf(content).values.paths === "string" && /^\[.*\*.*\]$/.test(field.raw);
  for (const pattern of isBracketed ? [field.raw] : new Set(patterns)) {
    const form = deadFormOf(pattern);
    if (!form) continue;
    const span = spanOfPattern(field, pattern);
    const isDotted = form === "leading-dot";
    const undotted = isDotted && span ? withoutDot(content.text, span) : undefined;
    yield {
      at: locationIn(scope, span ?? pointAt(content.text, field)),
      data: { pattern, form, meant: isDotted ? reanchored(pattern) : undefined },
      fix: corrected(scope.path, isBracketed ? quotedList(field) : undotted),
    };
  }
}

function deadFormOf(pattern: string): DeadForm | undefined {
  return DEAD_FORMS.find(([, shape]) => pattern.length <= MAX_PATTERN_LENGTH && shape.test(pattern))?.[0];
}

/** Whether no file can bring a rule with these patterns, as they are written. */
export function matchesNothing(patterns: readonly string[]): boolean {
  return patterns.every((pattern) => pattern.startsWith("!") || deadFormOf(pattern));
}

function quotedList(field: Field): Edit {
  const items = writtenPatterns(field.raw.slice(1, -1)).map((item) => JSON.stringify(withoutQuotes(item)));
  return replace(field.valueSpan, `[${items.join(", ")}]`);
}

/** "./" was meant to anchor the pattern. A slash inside it does that already, and a bare name needs one in front. */
function reanchored(pattern: string): string {
  return pattern.slice(pattern.lastIndexOf("/") > 1 ? "./".length : ".".length);
}

function withoutDot(text: string, span: Span): Edit {
  const pattern = reanchored(text.slice(span.start, span.end));
  const isQuoted = /["']/.test(text[span.start - 1] ?? "");
  if (isQuoted || !/^[*{[]/.test(pattern)) return replace(span, pattern);
  // Unquoted, a value cannot start with "*". Within a longer value it cannot be quoted, and a "/" keeps it plain.
  const isWholeValue = /[:-] $/.test(text.slice(span.start - 2, span.start)) && lineAt(text, span.end).end === span.end;
  return replace(span, isWholeValue ? JSON.stringify(pattern) : `/${pattern}`);
}
