// What the reporters for people share.

import { groupBy } from "../collections.ts";
import type { Finding } from "../engine/finding.ts";
import type { LintResult } from "../engine/result.ts";
import type { UncheckedPath } from "../messages/notes.ts";

/** If one cause has more different messages than this, only the first is printed in full. */
const MAX_WORDINGS = 3;

export interface FindingGroup {
  /** Findings with the same message. */
  readonly alike: readonly [Finding, ...Finding[]];
  /** Findings with the same cause but other names in their message. Only their places are printed. */
  readonly likewise: readonly Finding[];
}

/** The findings that have one cause, and that the user would deal with in one way. */
export function byCause(findings: readonly Finding[]): FindingGroup[] {
  const causes = groupBy(findings, (finding) => {
    const { rule, group, severity, fix } = finding;
    return group === undefined ? finding : [rule, group, severity, fix].join("\0");
  });
  return causes.flatMap((cause) => {
    const [alike, ...others] = groupBy(cause, ({ message, help }) => `${message}\0${help}`);
    if (alike && others.length >= MAX_WORDINGS) return { alike, likewise: others.flat() };
    return groupBy(cause, ({ message }) => message).map((same) => ({ alike: same, likewise: [] }));
  });
}

export function severityCountsOf(findings: readonly Finding[]): { errors: number; warnings: number } {
  const errors = findings.filter(({ severity }) => severity === "error").length;
  return { errors, warnings: findings.length - errors };
}

/** The paths that were not checked, though the user might assume that they were. */
export function uncheckedPathsOf({ unchecked = [], skippedPaths = [], closing }: LintResult): UncheckedPath[] {
  return [...unchecked, ...skippedPaths, ...(closing?.unseen ?? [])];
}
