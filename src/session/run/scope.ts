// Which findings a run reports.

import { once } from "../../collections.ts";
import { type Draft, lintSnapshot } from "../../engine/lint.ts";
import type { Plan, Revision } from "../../engine/plan.ts";
import type { Repository } from "../../git/repository.ts";
import { foldName, isWithin } from "../../snapshot/paths.ts";
import { withoutOld } from "./old-findings.ts";
import { settle } from "./settle.ts";

export type Scope = (drafts: readonly Draft[]) => Promise<Draft[]>;

function involves({ path, link, related = [] }: Draft, test: (path: string) => boolean): boolean {
  return test(path) || (link !== undefined && test(link)) || related.some((other) => test(other.path));
}

/** The drafts that involve one of the paths, or anything below one. With no paths, all of them. */
export function withinPaths(drafts: readonly Draft[], paths: readonly string[]): Draft[] {
  const isGiven = ({ snapshot }: Draft, path: string): boolean =>
    paths.some((given) => {
      const { kind, path: real } = snapshot.resolve(given);
      // macOS and Windows find a file by other spellings than git's: in another case, or decomposed.
      return (
        isWithin(path, given) || (kind === "missing" ? isWithin(foldName(path), foldName(given)) : isWithin(path, real))
      );
    });
  return drafts.filter((draft) => !paths.length || involves(draft, (path) => isGiven(draft, path)));
}

/** Keeps the drafts that involve a changed path, or that the base did not have. The base is linted only when needed. */
export function withinRevision({ repository, plan }: { repository: Repository; plan: Plan }): Scope {
  const { revision } = plan;
  if (!revision) return async (drafts) => [...drafts];
  const earlierIds = once(async () => {
    const { drafts } = await settle(repository, () =>
      lintSnapshot(revision.base(), { ...plan, revision: undefined, history: undefined }),
    );
    return new Set(drafts.map(({ id }) => id));
  });
  const isTouched = (draft: Draft): boolean => involves(draft, (path) => revision.paths.has(path));
  return async (all) => {
    // A file that git ignores is no part of the change.
    const drafts = all.filter(({ path, snapshot }) => !snapshot.entry(path)?.ignored);
    const ids = drafts.every(isTouched) ? undefined : await earlierIds();
    return drafts.filter((draft) => isTouched(draft) || !ids?.has(draft.id));
  };
}

/**
 * Keeps the drafts that no parent has. A merge touches every file that the other side changed, but did not cause their
 * findings.
 */
export function newInMerge(
  { repository, plan }: { repository: Repository; plan: Plan },
  parents: readonly Revision[],
): Scope {
  const plainPlan = { ...plan, revision: undefined, history: undefined };
  const sides = parents.map((revision) => ({
    revision,
    findings: once(() => settle(repository, () => lintSnapshot(revision.base(), plainPlan).drafts)),
  }));
  return async (all) => {
    let drafts = [...all];
    for (const { revision, findings } of sides) {
      const old = drafts.length ? await findings() : [];
      const fresh = new Set(await settle(repository, () => withoutOld(all, old, revision)));
      drafts = drafts.filter((draft) => fresh.has(draft));
    }
    return drafts;
  };
}
