import { existsSync, lstatSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";

export const PACKAGE_KEY = "lint-instructions";

/** In order. There is no .ts: cosmiconfig's loader for it does not work with TypeScript 7. */
export const CONFIG_FILES: readonly string[] = [
  ...["js", "mjs", "cjs"].map((extension) => `lint-instructions.config.${extension}`),
  ...["", ".json", ".yaml", ".yml"].map((extension) => `.lint-instructionsrc${extension}`),
];

/** The files in a directory that may hold a config. */
export function configPlacesIn(directory: string): string[] {
  const own = CONFIG_FILES.filter((name) => existsSync(join(directory, name)));
  return own.length || !hasPackageKey(join(directory, "package.json")) ? own : ["package.json"];
}

export function isScript(file: string): boolean {
  return /\.[cm]?js$/.test(file);
}

/** In a package.json, our name among the dependencies has a version after it, where a config has an object. */
export function mayHoldConfig(file: string, text: string): boolean {
  return basename(file) !== "package.json" || /"lint-instructions"\s*:\s*[^"\s]/.test(text);
}

function hasPackageKey(file: string): boolean {
  try {
    // A symlink may lead out of the repository.
    return lstatSync(file).isFile() && mayHoldConfig(file, readFileSync(file, "utf8"));
  } catch {
    return false;
  }
}
