// Whether a file that looks new has been in a commit. A move, a squashed merge, a cherry-pick and a revert all stage
// committed files as additions.
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { nameOf } from "../snapshot/paths.ts";
import type { Entries } from "./entries.ts";
import { readRenames } from "./renames.ts";
import type { Repository } from "./repository.ts";
import { recordsOf } from "./run-git.ts";

/** Not the stash: lint-staged and lefthook put the staged files there before they run a hook. */
const REFS = [
  "--branches",
  "--tags",
  "--remotes",
  "HEAD",
  "FETCH_HEAD",
  "ORIG_HEAD",
  "CHERRY_PICK_HEAD",
  "REVERT_HEAD",
];

/** Also true if the history cannot be read, as in a partial clone that is offline. */
export async function wasEverCommitted(repository: Repository, index: Entries, path: string): Promise<boolean> {
  try {
    const renames = await readRenames(repository, { staged: true });
    if ([...renames.values()].some(({ to }) => to === path)) return true;
    const input = (await looseCommits(repository)).map((id) => `${id}\n`).join("");
    const log = (...args: string[]): Promise<string[]> => {
      const output = [
        "--format=",
        "--encoding=UTF-8",
        "--name-only",
        "-z",
        "--no-renames",
        "--root",
        "--no-show-signature",
      ];
      return repository
        .git(["log", ...output, "--ignore-missing", ...REFS, "--stdin", ...args], { input })
        .then(recordsOf);
    };
    const id = index.get(path)?.id;
    const [samePath, sameText] = await Promise.all([
      log("-1", "--full-history", "-m", "--", `:(literal)${path}`),
      log(`--find-object=${id}`, "--"),
    ]);
    // A copy of a template that stays in git, such as settings.example.json, takes nothing from anyone.
    const isTemplate = (other: string): boolean => nameOf(other) !== nameOf(path) && index.get(other)?.id === id;
    return samePath.length > 0 || !sameText.every(isTemplate);
  } catch {
    return true;
  }
}

/** Commits that may be on no branch: those that were checked out here, and those that are being merged. */
async function looseCommits(repository: Repository): Promise<string[]> {
  const checkedOut = await repository.ask(["rev-list", "--walk-reflogs", "--ignore-missing", "HEAD", "--"]);
  const squashMessage = join(repository.gitDirectory, "SQUASH_MSG");
  const squashed = existsSync(squashMessage) ? readFileSync(squashMessage, "utf8").match(/(?<=^commit )\w+/gm) : null;
  return [...checkedOut.split("\n").filter(Boolean), ...repository.mergeHeads, ...(squashed ?? [])];
}
