import { TranslatableError, type Wording } from "../messages/errors.ts";
import { JOINS } from "../messages/joins.ts";
import type { Repository } from "./repository.ts";

/** The commit at which the current branch left `ref`. */
export async function mergeBase(repository: Repository, ref: string): Promise<string> {
  const commit = await repository.commitOf(ref);
  const base = commit && (await repository.ask(["merge-base", commit, "HEAD"], { ok: [0, 1, 128] }));
  if (base) return base;
  const advice = await adviceFor(repository, ref, commit !== undefined);
  throw new TranslatableError((say, language) => {
    const cause = commit ? say.noMergeBase({ name: ref }) : say.noCommit({ name: ref });
    return JOINS.in(language).sentences([cause, advice(say, language)]);
  });
}

async function adviceFor(repository: Repository, ref: string, isKnown: boolean): Promise<Wording> {
  const isShallow = (await repository.ask(["rev-parse", "--is-shallow-repository"])) === "true";
  const remotes = (await repository.ask(["remote"])).split("\n").filter(Boolean);
  const name = ref.replace(/[~^].*/, "").replace(/^(?:refs\/)?remotes\//, "");
  const named = remotes.find((candidate) => name.startsWith(`${candidate}/`));
  const remote = named ?? (remotes.includes("origin") ? "origin" : remotes[0]);
  if (remote === undefined || (isKnown && !isShallow)) return (say) => say.checkName();
  // A branch's name may hold what a shell would run.
  if (/[^\p{L}\p{N}_./@+-]/u.test(name + remote)) return (say) => say.checkNameAndFetch({ isShallow });
  const isLocal = !named && (await repository.commitOf(name)) !== undefined;
  if (!named && !isLocal && (await repository.commitOf(`${remote}/${name}`)))
    return (say) => say.useRemoteBranch({ name: `${remote}/${ref}` });

  // A clone of one branch fetches no other unless it is told to. A bare name may be a branch, a tag or a commit.
  const branch = named ? name.slice(remote.length + 1) : "*";
  const refspec = `"+refs/heads/${branch}:refs/remotes/${remote}/${branch}"`;
  const wanted = isLocal ? remote : `${named ? "" : "--tags "}${remote} ${refspec}`;
  return (say) => {
    const thenUse = named || isLocal ? [] : [say.thenUseRemoteBranch({ name: `${remote}/${ref}` })];
    if (isShallow)
      return [say.fetchBase({ command: `git fetch --unshallow ${wanted}` }), ...thenUse, say.fetchDepth()].join("\n");
    return isLocal ? say.checkName() : [say.checkNameOrRun({ command: `git fetch ${wanted}` }), ...thenUse].join("\n");
  };
}
