import type { PicomatchOptions } from "picomatch";
import { library } from "./libraries.ts";
import { linearTest } from "./linear-regex.ts";

/** Groups nest as deep as a glob is long, and each costs stack. */
export const MAX_GLOB_LENGTH = 2048;

export function isGlob(pattern: string): boolean {
  return /[*?[{]/.test(pattern);
}

/** Matches as picomatch does, but never backtracks for long. Undefined if the glob is past our limit. */
export function globMatcher(glob: string, options: PicomatchOptions = {}): ((path: string) => boolean) | undefined {
  if (glob.length > MAX_GLOB_LENGTH) return undefined;
  if (glob === "") return () => false;
  const test = linearTest(library("picomatch").makeRe(glob, { dot: true, windows: false, ...options }));
  return (path) => path !== "" && (path === glob || test(path));
}
