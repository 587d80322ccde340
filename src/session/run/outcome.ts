import { byPlace, findingOf } from "../../engine/finding.ts";
import type { Draft } from "../../engine/lint.ts";
import type { Plan } from "../../engine/plan.ts";
import type { LintResult } from "../../engine/result.ts";
import type { Disk } from "../../git/disk.ts";

export function resultOf(plan: Plan, remaining: readonly Draft[], fixed: readonly Draft[], disk: Disk): LintResult {
  return {
    vantage: plan.vantage,
    language: plan.language,
    rules: plan.rules.map(({ rule }) => rule),
    findings: remaining.map(findingOf).sort(byPlace),
    fixed: fixed.map(findingOf).sort(byPlace),
    unchecked: disk.unreadableFiles,
  };
}
