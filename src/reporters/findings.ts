// What the reporters for people share.
import type { Finding } from "../engine/finding.ts";
import { groupBy } from "../model/group-by.ts";

/** The findings that have one cause, and that the user would deal with in one way. */
export function byCause(findings: readonly Finding[]): [Finding, ...Finding[]][] {
  return groupBy(findings, (finding) => {
    const { rule, group, severity, fix } = finding;
    return group === undefined ? finding : [rule, group, severity, fix].join("\0");
  });
}

export function severityCountsOf(findings: readonly Finding[]): { errors: number; warnings: number } {
  const errors = findings.filter(({ severity }) => severity === "error").length;
  return { errors, warnings: findings.length - errors };
}
