// The commits that led to HEAD, and what each changed.
import { TranslatableError } from "../messages/errors.ts";
import { changesIn, type PathChange, RAW_DIFF } from "./raw-diff.ts";
import type { Repository } from "./repository.ts";

export interface PastCommit {
  readonly id: string;
  readonly date: string;
  /** In seconds. A rebase keeps the time of writing, and gives a new time of committing. */
  readonly writtenAt: number;
  readonly committedAt: number;
  readonly isMerge: boolean;
  /** Against its first parent. A rename shows as both its paths. */
  readonly changes: Map<string, PathChange>;
}

/** The commits along first parents, the newest first, so that a merged branch counts as one change. */
export async function readMainLine(repository: Repository, tip = "HEAD", limit = -1): Promise<PastCommit[]> {
  // From git 2.29 on, --first-parent also compares a merge with that parent.
  const walk = [
    "--first-parent",
    "--encoding=UTF-8",
    "--root",
    "--ignore-missing",
    "--no-show-signature",
    "--no-color",
  ];
  const output = await repository.git([
    "log",
    ...walk,
    `--max-count=${limit}`,
    "--format=%x00%H %cs %at %ct %P",
    ...RAW_DIFF,
    tip,
    "--",
  ]);
  // No path is empty, so two NULs in a row stand only before a commit.
  const commits = output
    .toString()
    .split(/^\0|\0\0/)
    .slice(1);
  return commits.map((commit) => {
    const [head = "", ...records] = commit.replace("\0\n", "\0").split("\0");
    const [id = "", date = "", written, committed, ...parents] = head.split(" ");
    const times = { writtenAt: Number(written), committedAt: Number(committed) };
    return { id, date, ...times, isMerge: parents.length > 1, changes: changesIn(records) };
  });
}

/** Where and when the work that leads from `base` to `tip` began. */
export interface Branch {
  /** The commits outside the branch that it was built on. */
  readonly startingPoints: ReadonlySet<string>;
  readonly writtenAt: number;
}

export async function readBranch(repository: Repository, base: string, tip: string): Promise<Branch> {
  const format = ["--encoding=UTF-8", "--format=%m %H %at"];
  const output = await repository.ask(["rev-list", "--boundary", ...format, `${base}..${tip}`, "--"]);
  const startingPoints = new Set<string>();
  let writtenAt = Infinity;
  for (const [, mark, id = "", time] of output.matchAll(/^([-<>]) (\w+) (\d+)$/gm)) {
    if (mark === "-") startingPoints.add(id);
    else writtenAt = Math.min(writtenAt, Number(time));
  }
  return { startingPoints, writtenAt };
}

/** In a partial clone, git would go to the network for an old version of a file. */
export async function isPartialClone(repository: Repository): Promise<boolean> {
  const keys = String.raw`^(remote\..*\.promisor|extensions\.partialclone)$`;
  return (await repository.ask(["config", "--get-regexp", keys], { ok: [0, 1] })) !== "";
}

/** Refuses a clone that lacks part of the past. Left to itself, git would stop short in silence, or go to the network. */
export async function assertWholeHistory(repository: Repository): Promise<void> {
  const [isShallow, isPartial] = await Promise.all([
    repository.ask(["rev-parse", "--is-shallow-repository"]),
    isPartialClone(repository),
  ]);
  if (isShallow === "true") {
    throw new TranslatableError((say) => `${say.historyIsShallow()}\n${say.fetchDepth()}`);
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
  if (isPartial && (await repository.git(listMissing, { maxBytes: 1 })).length) {
    throw new TranslatableError((say) => say.historyIsPartial());
  }
}
