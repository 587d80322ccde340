// Starts the package manager and the hook managers. Each function gives the last lines printed, if the program failed.
import spawn from "cross-spawn";
import { findPackageManager } from "../../git/find-program.ts";
import type { NodeProject } from "./project.ts";
import type { Setup } from "./setup.ts";

export function runManager(setup: Setup, { manager, manifest }: NodeProject, args: string[]): string | undefined {
  const program = findPackageManager(manager);
  if (!program) return `${setup.phrases.notOnPath({ program: manager })}\n`;
  return failureOf(program, args, setup.repository.locate(manifest.directory));
}

export function failureOf(program: string, args: string[], cwd: string): string | undefined {
  // In production, a package manager would leave out the development dependencies, and remove those that are there.
  const env = { ...process.env, NODE_ENV: undefined };
  // Node itself refuses to start a .cmd file, which is what a package manager is on Windows.
  const { status, stdout, stderr, error } = spawn.sync(program, args, { cwd, env, maxBuffer: 1 << 26 });
  if (status === 0) return undefined;
  const lines = (error?.message ?? `${stdout}\n${stderr}`).split(/\r?\n/).filter((line) => line.trim());
  return [...lines.slice(-12), ""].join("\n");
}
