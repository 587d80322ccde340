// How `@path` imports are written, and where they lead. Each agent brings its own grammar.
import { posix } from "node:path";
import type { Content } from "../../snapshot/content.ts";
import { joinPath, leavesRepository, ROOT } from "../../snapshot/paths.ts";
import type { Snapshot } from "../../snapshot/snapshot.ts";
import type { Span } from "../../text/text.ts";

/** The most "@" signs in one file. Past this, its imports are reported as unchecked. */
export const MAX_AT_SIGNS = 10_000;

/** No file system allows a longer path. */
export const MAX_PATH_LENGTH = 4096;

/** What it takes to tell why an import fails, and to write one that works. */
export interface Syntax {
  readonly maxHops: number;
  /** When a file that has arrived is sent again: for each import, or once for each file that is found by its name. */
  readonly repeats: "always" | "per-entry" | "never";
  /** The import of a relative path, with its "@". Undefined if there is no way to write it. */
  spell(path: string): string | undefined;
  /** Whether an import may follow this character. */
  allowsBefore(character: string): boolean;
  /** Whether an import still works with this text, the rest of its line, right behind it. */
  allowsAfter(written: string, following: string): boolean;
  /** Whether files of this type are never imported. */
  skips?(path: string): boolean;
}

/** From the "@" to the end of the path. */
export interface Mention extends Span {
  readonly written: string;
}

/** A syntax, and what `ImportWalker` needs to follow it. */
export interface Grammar extends Syntax {
  /** Undefined if the file is past our limits. */
  mentionsIn(content: Content): readonly Mention[] | undefined;
  /** Whether the imports in an imported symlink start from its target rather than from the link. */
  readonly startsFromTarget?: boolean;
  /** The files that a pattern names. Without this, a pattern is a path like any other. */
  expand?(snapshot: Snapshot, pattern: string): readonly string[];
}

/** Where a path written in `base` leads. It starts with ".." if that is outside the repository. */
export function targetOf(snapshot: Snapshot, base: string, written: string): string {
  if (written.startsWith("~")) return `../${written}`;
  return written.startsWith("/") ? posix.relative(snapshot.place.root, written) || ROOT : joinPath(base, written);
}

/** Like `targetOf`, but undefined for what is not in the repository. */
export function pathOf(snapshot: Snapshot, base: string, written: string): string | undefined {
  const path = written.length > MAX_PATH_LENGTH ? undefined : targetOf(snapshot, base, written);
  return path === undefined || leavesRepository(path) ? undefined : path;
}

/** Anything else that starts with "/" is likely to be a bundler's alias, as in `@/components`. */
export function isMachinePath(written: string): boolean {
  return /^\/(?:Users|home|root|opt|etc|usr|var|tmp|mnt|srv|workspaces?)\//.test(written);
}
