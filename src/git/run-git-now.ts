// Git for the early exits, which cannot afford to load a library.
import { spawnSync } from "node:child_process";
import { findGit } from "./find-program.ts";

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
