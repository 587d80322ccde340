// Where two rules report one mistake, the user is told once. Only a finding that is shown can hide another, so turning
// a rule off, or silencing it with a directive, brings the other rule's finding back.

import { indexBy } from "../model/group-by.ts";
import type { Draft, Evaluation } from "./lint.ts";
import type { PlannedRule } from "./plan.ts";

export function withoutSuperseded(all: readonly Draft[], running: readonly PlannedRule[]): Omit<Evaluation, "project"> {
  const rules = new Map(running.map(({ rule }) => [rule.name, rule]));
  const speaksForFile = ({ rule }: Draft): boolean => rules.get(rule)?.speaksForFile ?? false;
  const leading = indexBy(
    all.filter((draft) => speaksForFile(draft) || rules.get(draft.rule)?.supersedes),
    ({ path }) => path,
  );
  const hides = (leader: Draft, draft: Draft): boolean => {
    if (leader.severity === "warn" && draft.severity === "error") return false;
    if (speaksForFile(leader)) return !speaksForFile(draft);
    return (rules.get(leader.rule)?.supersedes?.includes(draft.rule) ?? false) && isSamePlace(leader, draft);
  };
  const superseded = new Set(all.filter((draft) => leading.get(draft.path)?.some((leader) => hides(leader, draft))));

  const frozen = new Set(all.filter(speaksForFile).map(({ path }) => path));
  const drafts = all
    .filter((draft) => !superseded.has(draft))
    .map((draft) => (draft.fix?.changes.some(({ path }) => frozen.has(path)) ? { ...draft, fix: undefined } : draft));
  return { drafts, superseded: [...superseded] };
}

function isSamePlace(a: Draft, b: Draft): boolean {
  if (!a.span || !b.span || a.subject === b.subject) return true;
  return a.span.start <= b.span.end && b.span.start <= a.span.end;
}
