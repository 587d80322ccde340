// Windows looks for a bare command in the current directory first, and so does any system with "." on its PATH.
// That directory is the repository, from which nothing may be run.
import { accessSync, constants, statSync } from "node:fs";
import { delimiter, isAbsolute, normalize, sep } from "node:path";
import { foldName } from "../snapshot/paths.ts";

/**
 * A git inside the repository is taken only if the PATH names it in full and there is no other, as where the
 * repository is the user's home.
 */
export function findGit(repository: string): string | undefined {
  const files = placesOf("git", [".exe"]);
  const isInside = (file: string): boolean => foldName(normalize(file)).startsWith(foldName(repository + sep));
  return files.find((file) => isProgram(file) && !isInside(file)) ?? files.find(isProgram);
}

/** Unlike git, a package manager may lie inside the project, as long as the PATH names its folder in full. */
export function findPackageManager(name: string): string | undefined {
  return placesOf(name, [".exe", ".cmd"]).find(isProgram);
}

function placesOf(name: string, windowsExtensions: readonly string[]): string[] {
  const names = process.platform === "win32" ? windowsExtensions.map((extension) => name + extension) : [name];
  return (process.env.PATH ?? "")
    .split(delimiter)
    .map((folder) => folder.replace(/^"(.*)"$/, "$1"))
    .filter((folder) => isAbsolute(folder))
    .flatMap((folder) => names.map((one) => folder + sep + one));
}

function isProgram(file: string): boolean {
  try {
    if (!statSync(file, { throwIfNoEntry: false })?.isFile()) return false;
    accessSync(file, constants.X_OK);
    return true;
  } catch {
    return false;
  }
}
