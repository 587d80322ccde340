import { LintInstructionsError } from "../errors.ts";
import type { Repository } from "./repository.ts";

/** The commit at which the current branch left `ref`. */
export async function mergeBase(repository: Repository, ref: string): Promise<string> {
  const commit = await repository.commitOf(ref);
  const base = commit && (await repository.ask(["merge-base", commit, "HEAD"], { ok: [0, 1, 128] }));
  if (base) return base;
  const cause = commit ? `${ref} and HEAD have no commit in common here` : `there is no commit called ${ref} here`;
  throw new LintInstructionsError(`--since: ${cause}. ${await adviceFor(repository, ref, commit !== undefined)}`);
}

async function adviceFor(repository: Repository, ref: string, isKnown: boolean): Promise<string> {
  const isShallow = (await repository.ask(["rev-parse", "--is-shallow-repository"])) === "true";
  const remotes = (await repository.ask(["remote"])).split("\n").filter(Boolean);
  const name = ref.replace(/[~^].*/, "").replace(/^(?:refs\/)?remotes\//, "");
  const named = remotes.find((candidate) => name.startsWith(`${candidate}/`));
  const remote = named ?? (remotes.includes("origin") ? "origin" : remotes[0]);
  if (remote === undefined || (isKnown && !isShallow)) return "Check the name.";
  // A branch's name may hold what a shell would run.
  if (/[^\p{L}\p{N}_./@+-]/u.test(name + remote))
    return `Check the name, and fetch it${isShallow ? " with --unshallow" : ""}.`;
  const isLocal = !named && (await repository.commitOf(name)) !== undefined;
  if (!named && !isLocal && (await repository.commitOf(`${remote}/${name}`)))
    return `For the remote's branch, use --since ${remote}/${ref}`;

  // A clone of one branch fetches no other unless it is told to. A bare name may be a branch, a tag or a commit.
  const branch = named ? name.slice(remote.length + 1) : "*";
  const refspec = `"+refs/heads/${branch}:refs/remotes/${remote}/${branch}"`;
  const wanted = isLocal ? remote : `${named ? "" : "--tags "}${remote} ${refspec}`;
  return [
    isShallow
      ? `This clone is shallow. Fetch the base with: git fetch --unshallow ${wanted}`
      : `Check the name${isLocal ? "." : `, or fetch it: git fetch ${wanted}`}`,
    ...(named || isLocal ? [] : [`If it is a branch, then use --since ${remote}/${ref}`]),
    ...(isShallow ? ['In GitHub Actions, give actions/checkout "fetch-depth: 0".'] : []),
  ].join("\n");
}
