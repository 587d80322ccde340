import { LintInstructionsError } from "../errors.ts";
import type { Repository } from "./repository.ts";

/** The commit at which the current branch left `ref`. */
export async function mergeBase(repository: Repository, ref: string): Promise<string> {
  const verify = ["rev-parse", "--verify", "--quiet", "--end-of-options"];
  const commit = ref.startsWith("-") ? "" : await repository.ask([...verify, `${ref}^{commit}`], { ok: [0, 1, 128] });
  const base = commit && (await repository.ask(["merge-base", commit, "HEAD"], { ok: [0, 1, 128] }));
  if (base) return base;

  const isShallow = (await repository.ask(["rev-parse", "--is-shallow-repository"])) === "true";
  const problem = commit ? `${ref} and HEAD have no commit in common here` : `there is no commit called ${ref} here`;
  const [, remote = "origin", branch = "main"] = /^([\w.-]+)\/([\w./-]+)$/.exec(ref) ?? [];
  const refspec = `${remote} +refs/heads/${branch}:refs/remotes/${remote}/${branch}`;
  const advice = isShallow
    ? `This clone is shallow. Fetch the base with: git fetch --unshallow ${refspec}\nIn GitHub Actions, give actions/checkout "fetch-depth: 0".`
    : `Check the name${commit ? "." : `, or fetch it: git fetch ${refspec}`}`;
  throw new LintInstructionsError(`--since: ${problem}. ${advice}`);
}
