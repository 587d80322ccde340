// Repository paths are relative to the root and use "/" on every platform. The root itself is ".".
import { posix } from "node:path";
import { cached } from "../collections.ts";

export const ROOT = ".";

const NEEDS_NORMALISING = /(?:^|\/)\.{0,2}(?:\/|$)/;

export function parentOf(path: string): string {
  const slash = path.lastIndexOf("/");
  return slash < 0 ? ROOT : path.slice(0, slash);
}

export function nameOf(path: string): string {
  return path.slice(path.lastIndexOf("/") + 1);
}

/** Joins without normalising: `name` must hold no "." or ".." segment. */
export function childOf(directory: string, name: string): string {
  return directory === ROOT ? name : `${directory}/${name}`;
}

/** Joins and normalises. The result starts with ".." if it leaves the repository. */
export function joinPath(directory: string, path: string): string {
  const joined = childOf(directory, path);
  return NEEDS_NORMALISING.test(joined) ? posix.join(directory, path).replace(/\/$/, "") : joined;
}

export function relativePath(fromDirectory: string, path: string): string {
  return posix.relative(`/${fromDirectory}`, `/${path}`);
}

export function leavesRepository(path: string): boolean {
  return path === ".." || path.startsWith("../");
}

/** Whether `path` is `directory` or lies below it. */
export function isWithin(path: string, directory: string): boolean {
  if (directory === ROOT) return !leavesRepository(path);
  return path === directory || (path[directory.length] === "/" && path.startsWith(directory));
}

/** The root, then each directory down to `directory` itself. */
export function chainTo(directory: string): string[] {
  const chain = [];
  for (let step = directory; step !== ROOT; step = parentOf(step)) chain.push(step);
  return [ROOT, ...chain.reverse()];
}

/** For each directory, those of `directories` that are it or lie below it, in their order. */
export function byAncestor(directories: readonly string[]): ReadonlyMap<string, readonly string[]> {
  const found = new Map<string, string[]>();
  for (const directory of directories) {
    for (const ancestor of chainTo(directory)) cached(found, ancestor, () => []).push(directory);
  }
  return found;
}

/** The form in which two names collide on macOS and Windows. */
export function foldName(name: string): string {
  return name.normalize("NFC").toLowerCase();
}

export function firstOfEachPath<File extends { readonly path: string }>(files: readonly File[]): File[] {
  const seen = new Set<string>();
  return files.filter(({ path }) => {
    if (seen.has(path)) return false;
    seen.add(path);
    return true;
  });
}

/**
 * The directory to which an agent's file applies: its parent, or the one above if the parent is a dot folder like `.claude`.
 */
export function homeOfFile(path: string): string {
  const parent = parentOf(path);
  return nameOf(parent).startsWith(".") ? parentOf(parent) : parent;
}
