// Git for the early exits, which cannot afford to load a library.

import { spawnSync } from "node:child_process";
import { findGit } from "./find-program.ts";
import { type PathChange, pathChange } from "./raw-diff.ts";

/** The records that a command prints with -z. */
export function recordsNow(root: string, args: readonly string[], env?: NodeJS.ProcessEnv): string[] {
  const { status, stdout } = spawnSync(findGit(root) ?? "", args, {
    cwd: root,
    env: env && { ...process.env, ...env },
    stdio: ["ignore", "pipe", "ignore"],
    maxBuffer: Infinity,
  });
  if (status !== 0) throw new Error(`git ${args[0]} failed`);
  return stdout.toString().split("\0");
}

const STATUS = [
  "status",
  "--porcelain=v2",
  "-z",
  "--branch",
  "--no-ahead-behind",
  "--no-renames",
  "--untracked-files=all",
  "--ignore-submodules=dirty",
];

/** How the working tree differs from `HEAD`, untracked files included. */
export interface Uncommitted {
  /** Undefined on a branch that has no commit yet. */
  readonly head?: string;
  readonly changes: ReadonlyMap<string, PathChange>;
}

/** `git diff` would refresh the index, and so might take its lock from a command of the user's. */
export function uncommittedAt(root: string): Uncommitted {
  const records = recordsNow(root, STATUS, { GIT_OPTIONAL_LOCKS: "0" });
  const changes = new Map<string, PathChange>();
  for (const record of records) {
    const fields = record.split(" ");
    if (fields[0] === "?") {
      const path = record.slice(2).replace(/\/$/, "");
      // After `git rm --cached`, it is listed as deleted too.
      const before = changes.get(path)?.before;
      changes.set(path, { status: before ? "M" : "A", changesMode: false, before });
    } else if (fields[0] === "1" || fields[0] === "u") {
      // In a conflict, `HEAD` is the second of three stages.
      const [mode, newMode, id, pathAt] = fields[0] === "1" ? [3, 5, 6, 8] : [4, 6, 8, 10];
      const was = fields[mode] ?? "";
      const is = fields[newMode] ?? "";
      const statusIfPresent = Number(was) ? "M" : "A";
      const status = Number(is) ? statusIfPresent : "D";
      changes.set(fields.slice(pathAt).join(" "), pathChange(status, was, is, fields[id] ?? ""));
    }
  }
  return { head: /^# branch\.oid (\w+)$/.exec(records[0] ?? "")?.[1], changes };
}
