// Where two rules report one mistake, the user is told once. Only a finding that is shown can hide another, so turning
// a rule off, or silencing it with a directive, brings the other rule's finding back.

import { cached } from "../collections.ts";
import type { Draft, Evaluation } from "./lint.ts";
import type { PlannedRule } from "./plan.ts";

export function withoutSuperseded(all: readonly Draft[], running: readonly PlannedRule[]): Omit<Evaluation, "project"> {
  const rules = new Map(running.map(({ rule }) => [rule.name, rule]));
  const speaksForFile = ({ rule }: Draft): boolean => rules.get(rule)?.speaksForFile ?? false;
  const leaders = new Map<string, Draft[]>();
  for (const draft of all.filter((each) => speaksForFile(each) || rules.get(each.rule)?.supersedes)) {
    for (const path of placesOf(draft)) cached(leaders, path, () => []).push(draft);
  }
  const hides = (leader: Draft, draft: Draft): boolean => {
    if (leader.severity === "warn" && draft.severity === "error") return false;
    if (speaksForFile(leader)) return leader.path === draft.path && !speaksForFile(draft);
    return (rules.get(leader.rule)?.supersedes?.includes(draft.rule) ?? false) && isSameMistake(leader, draft);
  };
  // Two findings about the same pair of files may be mirrored: one is in A and relates to B, the other the reverse.
  const opposite = ({ path, related = [] }: Draft): Draft[] =>
    related
      .flatMap((other) => leaders.get(other.path) ?? [])
      .filter((leader) => leader.related?.some((other) => other.path === path));
  const isHidden = (draft: Draft): boolean =>
    placesOf(draft).some((path) => leaders.get(path)?.some((leader) => hides(leader, draft))) ||
    (!draft.span && opposite(draft).some((leader) => hides(leader, draft)));
  const superseded = new Set(leaders.size ? all.filter(isHidden) : []);

  const frozen = new Set(all.filter(speaksForFile).map(({ path }) => path));
  const drafts = all
    .filter((draft) => !superseded.has(draft))
    .map((draft) => (draft.fix?.changes.some(({ path }) => frozen.has(path)) ? { ...draft, fix: undefined } : draft));
  return { drafts, superseded: [...superseded] };
}

/** The draft's own file, and those of its related files that do not exist. */
function placesOf({ path, related = [], snapshot }: Draft): string[] {
  return [path, ...related.map((each) => each.path).filter((each) => snapshot.resolve(each).kind === "missing")];
}

function isSameMistake(leader: Draft, draft: Draft): boolean {
  // Findings in different files match here because both relate to one missing file: a misnamed AGENTS.md, say, and an import
  // of the right name.
  if (leader.path !== draft.path || leader.subject === draft.subject) return true;
  if (leader.related?.some(({ path }) => draft.related?.some((other) => other.path === path))) return true;
  if (leader.span && draft.span) return leader.span.start <= draft.span.end && draft.span.start <= leader.span.end;
  // With no span, a finding is about the whole file, unless each of the two is about some other file.
  return !leader.related?.length || !draft.related?.length;
}
