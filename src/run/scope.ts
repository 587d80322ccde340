// Which findings a run reports.
import { type Issue, lintSnapshot } from "../engine/lint.ts";
import type { Plan } from "../engine/plan.ts";
import type { Surroundings } from "../git/barriers.ts";
import { readCommit } from "../git/entries.ts";
import { CommitSource } from "../git/tree-source.ts";
import { isWithin } from "../snapshot/paths.ts";
import { Snapshot } from "../snapshot/snapshot.ts";
import { prefetch } from "./prefetch.ts";
import { settle } from "./settle.ts";

export type Scope = (issues: readonly Issue[]) => Promise<Issue[]>;

function involves({ path, link, related = [] }: Issue, test: (path: string) => boolean): boolean {
  return test(path) || (link !== undefined && test(link)) || related.some((other) => test(other.path));
}

/** Those that involve one of the paths, or anything below one. No paths means all. */
export function withinPaths(issues: readonly Issue[], paths: readonly string[]): Issue[] {
  const isGiven = ({ snapshot }: Issue, path: string): boolean =>
    paths.some((given) => isWithin(path, given) || isWithin(path, snapshot.resolve(given).path));
  return issues.filter((issue) => !paths.length || involves(issue, (path) => isGiven(issue, path)));
}

/** Those that involve a changed path, or that `commit` did not have. It is linted only if one needs that answer. */
export function sinceCommit(
  surroundings: Surroundings,
  plan: Plan,
  commit: string,
  changed: { has(path: string): boolean },
): Scope {
  const { repository } = surroundings;
  let earlier: Promise<Set<string>> | undefined;
  const lintEarlier = async (): Promise<Set<string>> => {
    const snapshot = new Snapshot(new CommitSource(surroundings, await readCommit(repository, commit)));
    await prefetch(repository, snapshot);
    const { issues } = await settle(repository, () => lintSnapshot(snapshot, plan));
    return new Set(issues.map(({ id }) => id));
  };
  const isTouched = (issue: Issue): boolean => involves(issue, (path) => changed.has(path));
  return async (issues) => {
    if (issues.every(isTouched)) return [...issues];
    earlier ??= lintEarlier();
    const ids = await earlier;
    return issues.filter((issue) => isTouched(issue) || !ids.has(issue.id));
  };
}
