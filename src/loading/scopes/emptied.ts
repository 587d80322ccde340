// Patterns whose last match a change takes away.

import type { FoundLoss } from "../../model/losses/index.ts";
import type { Project } from "../../model/project.ts";
import { isWithin, ROOT } from "../../snapshot/paths.ts";
import type { TextFile } from "../../snapshot/snapshot.ts";
import { type Field, pointAt } from "../../text/fields.ts";
import type { Span } from "../../text/text.ts";
import { scopeMatcher } from "../globs.ts";
import { type RuleFolder, rulesIn } from "./folders.ts";

/** Where a pattern stands in its field, if it is written there as it is read. */
export function spanOfPattern({ raw, valueSpan }: Field, pattern: string): Span | undefined {
  const at = raw.indexOf(pattern);
  return at < 0 ? undefined : { start: valueSpan.start + at, end: valueSpan.start + at + pattern.length };
}

export interface ScopedFile extends TextFile {
  readonly field: Field;
  readonly patterns: readonly string[];
  /** Where its patterns start. */
  readonly base: string;
}

/** The patterns that matched a file before the change, and match none now. `scopes` is read only if a file has gone. */
export function* emptiedPatterns(
  { snapshot, diff }: Project,
  scopes: Iterable<ScopedFile>,
  matcherOf: (pattern: string) => (path: string) => boolean,
): Generator<FoundLoss<"emptied-pattern">> {
  const gone = [...(diff?.paths ?? [])].flatMap(([path, change]) => (change === "deleted" ? [path] : []));
  const filesBelow = (base: string): string[] => snapshot.memo(`files below ${base}`, () => snapshot.walk(base));
  for (const { path, content, field, patterns, base } of gone.length ? scopes : []) {
    for (const pattern of new Set(patterns.filter((written) => !written.startsWith("!")))) {
      const matcher = matcherOf(pattern);
      const matches = (other: string): boolean =>
        isWithin(other, base) && matcher(base === ROOT ? other : other.slice(base.length + 1));
      const lastMatch = gone.find(matches);
      // A file that git now ignores is still there for the agent to open.
      if (!lastMatch || snapshot.isIgnored(lastMatch) || filesBelow(base).some(matches)) continue;
      yield {
        at: { path, span: spanOfPattern(field, pattern) ?? pointAt(content.text, field) },
        data: { pattern, lastMatch, movedTo: diff?.renames().get(lastMatch)?.to },
      };
    }
  }
}

/** `emptiedPatterns` for a folder of rules whose patterns are globs. */
export function emptiedGlobs(project: Project, folder: RuleFolder): Iterable<FoundLoss<"emptied-pattern">> {
  return emptiedPatterns(project, scopesIn(project, folder), folder.matcherOf ?? scopeMatcher);
}

function* scopesIn(project: Project, folder: RuleFolder): Generator<ScopedFile> {
  for (const { path, content, directory, field, activation } of rulesIn(project, folder)) {
    if (activation.when !== "matched" || !field) continue;
    yield { path, content, field, patterns: activation.patterns, base: folder.baseOf(directory) };
  }
}
