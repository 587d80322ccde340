// Starts husky and the package manager. Each function gives the last lines that the program printed, if it failed.
import spawn from "cross-spawn";
import { findPackageManager } from "../../git/find-program.ts";
import type { Repository } from "../../git/repository.ts";
import type { NodeProject } from "./project.ts";

export function runManager(
  repository: Repository,
  { manager, manifest }: NodeProject,
  args: string[],
): string | undefined {
  const program = findPackageManager(manager);
  return program ? failureOf(program, args, repository.locate(manifest.directory)) : `${manager} is not on the PATH.\n`;
}

export function failureOf(program: string, args: string[], cwd: string): string | undefined {
  // Node itself refuses to start a .cmd file, which is what a package manager is on Windows.
  const { status, stdout, stderr, error } = spawn.sync(program, args, { cwd, maxBuffer: 1 << 26 });
  if (status === 0) return undefined;
  const lines = (error?.message ?? `${stdout}\n${stderr}`).split(/\r?\n/).filter((line) => line.trim());
  return [...lines.slice(-8), ""].join("\n");
}
