// Which findings a run reports.

import { type Issue, lintSnapshot } from "../engine/lint.ts";
import type { Plan } from "../engine/plan.ts";
import type { Repository } from "../git/repository.ts";
import { once } from "../snapshot/memo.ts";
import { foldName, isWithin } from "../snapshot/paths.ts";
import { settle } from "./settle.ts";

export type Scope = (issues: readonly Issue[]) => Promise<Issue[]>;

function involves({ path, link, related = [] }: Issue, test: (path: string) => boolean): boolean {
  return test(path) || (link !== undefined && test(link)) || related.some((other) => test(other.path));
}

/** Those that involve one of the paths, or anything below one. No paths means all. */
export function withinPaths(issues: readonly Issue[], paths: readonly string[]): Issue[] {
  const isGiven = ({ snapshot }: Issue, path: string): boolean =>
    paths.some((given) => {
      const { kind, path: real } = snapshot.resolve(given);
      // macOS and Windows find a file by other spellings than git's: in another case, or decomposed.
      return (
        isWithin(path, given) || (kind === "missing" ? isWithin(foldName(path), foldName(given)) : isWithin(path, real))
      );
    });
  return issues.filter((issue) => !paths.length || involves(issue, (path) => isGiven(issue, path)));
}

/** Those that involve a changed path, or that the base did not have. It is linted only if one needs that answer. */
export function withinRevision({ repository, plan }: { repository: Repository; plan: Plan }): Scope {
  const { revision } = plan;
  if (!revision) return async (issues) => [...issues];
  const earlierIds = once(async () => {
    const { issues } = await settle(repository, () =>
      lintSnapshot(revision.base(), { ...plan, revision: undefined, history: undefined }),
    );
    return new Set(issues.map(({ id }) => id));
  });
  const isTouched = (issue: Issue): boolean => involves(issue, (path) => revision.paths.has(path));
  return async (all) => {
    // A file that git ignores is no part of the change.
    const issues = all.filter(({ path, snapshot }) => !snapshot.entry(path)?.ignored);
    const ids = issues.every(isTouched) ? undefined : await earlierIds();
    return issues.filter((issue) => isTouched(issue) || !ids?.has(issue.id));
  };
}
