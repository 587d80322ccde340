// The commits that led to HEAD, and what each changed.
import { LintInstructionsError } from "../errors.ts";
import { changesIn, type PathChange, RAW_DIFF } from "./raw-diff.ts";
import type { Repository } from "./repository.ts";

export interface PastCommit {
  readonly id: string;
  readonly date: string;
  /** Against its first parent. A rename shows as both its paths. */
  readonly changes: Map<string, PathChange>;
}

/** By first parents, the newest first. So a merged branch is one change, and each state is one that the team had. */
export async function readMainLine(repository: Repository): Promise<PastCommit[]> {
  // From git 2.29 on, --first-parent also compares a merge with that parent.
  const walk = [
    "--first-parent",
    "--encoding=UTF-8",
    "--root",
    "--ignore-missing",
    "--no-show-signature",
    "--no-color",
  ];
  const output = await repository.git(["log", ...walk, "--format=%x00%H %cs", ...RAW_DIFF, "HEAD", "--"]);
  // No path is empty, so two NULs in a row stand only before a commit.
  const commits = output
    .toString()
    .split(/^\0|\0\0/)
    .slice(1);
  return commits.map((commit) => {
    const [head = "", ...records] = commit.replace("\0\n", "\0").split("\0");
    const [id = "", date = ""] = head.split(" ");
    return { id, date, changes: changesIn(records) };
  });
}

/** Refuses a clone that lacks part of the past. Left to itself, git would stop short in silence, or go to the network. */
export async function assertWholeHistory(repository: Repository): Promise<void> {
  const [isShallow, promisors] = await Promise.all([
    repository.ask(["rev-parse", "--is-shallow-repository"]),
    repository.ask(["config", "--get-regexp", String.raw`^(remote\..*\.promisor|extensions\.partialclone)$`], {
      ok: [0, 1],
    }),
  ]);
  if (isShallow === "true") {
    throw new LintInstructionsError(
      '--history needs every commit, and this clone is shallow. Fetch them with: git fetch --unshallow\nIn GitHub Actions, give actions/checkout "fetch-depth: 0".',
    );
  }
  const listMissing = [
    "rev-list",
    "--objects",
    "--quiet",
    "--missing=print",
    "--first-parent",
    "--ignore-missing",
    "HEAD",
    "--",
  ];
  if (promisors && (await repository.git(listMissing, { maxBytes: 1 })).length) {
    throw new LintInstructionsError(
      "--history needs the old versions of files, and this partial clone lacks some. Fetch them with: git fetch --refetch --no-filter",
    );
  }
}
