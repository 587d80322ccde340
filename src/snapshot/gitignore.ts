import { cached } from "../collections.ts";
import { IgnorePatterns } from "../text/ignore-patterns.ts";
import { ROOT } from "./paths.ts";

/** How many levels of a path that does not exist are tested. A deeper one counts as not ignored. */
const MAX_MISSING_DEPTH = 32;

/** The patterns of one directory. */
interface Layer {
  /** The length of the part of a path that names that directory. */
  readonly offset: number;
  readonly patterns: IgnorePatterns;
}

interface Directory {
  readonly exists: boolean;
  /** The patterns that apply in this directory, from the nearest .gitignore outwards. */
  readonly layers: readonly Layer[];
  readonly children: Map<string, Directory | "ignored">;
}

/** A directory's own patterns. Undefined if there is no such directory. */
type PatternSource = (directory: string) => string | undefined;

/** Git's verdict on a path, from the `.gitignore` of each directory and the user's own patterns. */
export class GitignoreStack {
  readonly #patternsOf: PatternSource;
  readonly #root: Directory;

  constructor(patternsOf: PatternSource) {
    this.#patternsOf = patternsOf;
    this.#root = directoryAt(ROOT, patternsOf(ROOT), []);
  }

  ignores(path: string): boolean {
    const bare = path.replace(/\/$/, "");
    let directory = this.#root;
    let end = -1;
    let missing = 0;
    for (const name of bare.split("/").slice(0, -1)) {
      if (!directory.exists && ++missing > MAX_MISSING_DEPTH) break;
      end += name.length + 1;
      const child = cached(directory.children, name, () => this.#enter(directory, bare.slice(0, end)));
      // Git lets no `!pattern` include a file again once its directory is ignored.
      if (child === "ignored") return true;
      directory = child;
    }
    return isIgnoredIn(directory, bare, bare !== path);
  }

  #enter(parent: Directory, path: string): Directory | "ignored" {
    if (isIgnoredIn(parent, path, true)) return "ignored";
    return directoryAt(path, parent.exists ? this.#patternsOf(path) : undefined, parent.layers);
  }
}

function directoryAt(path: string, text: string | undefined, above: readonly Layer[]): Directory {
  const offset = path === ROOT ? 0 : path.length + 1;
  const layers = text ? [{ offset, patterns: new IgnorePatterns(text.split(/\r?\n|\r$/)) }, ...above] : above;
  return { exists: text !== undefined, layers, children: new Map() };
}

/** The nearest .gitignore with a matching pattern decides. */
function isIgnoredIn({ layers }: Directory, path: string, isDirectory: boolean): boolean {
  for (const { offset, patterns } of layers) {
    const verdict = patterns.verdict(path.slice(offset), isDirectory);
    if (verdict) return verdict === "ignored";
  }
  return false;
}
