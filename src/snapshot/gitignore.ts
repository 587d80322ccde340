import ignore, { type Ignore } from "ignore";
import { cached } from "./memo.ts";
import { chainTo, parentOf, ROOT } from "./paths.ts";

/** Git's verdict on a path, from the `.gitignore` of each directory and the user's own patterns. */
export class GitignoreStack {
  readonly #patternsOf: (directory: string) => string;
  readonly #matchers = new Map<string, Ignore>();

  constructor(patternsOf: (directory: string) => string) {
    this.#patternsOf = patternsOf;
  }

  ignores(path: string): boolean {
    // Nothing can be brought back from an ignored directory.
    const parents = chainTo(parentOf(path)).slice(1);
    return parents.some((parent) => this.#verdict(parent, "/")) || this.#verdict(path, "");
  }

  /** The nearest file with an opinion decides. */
  #verdict(path: string, suffix: "/" | ""): boolean {
    for (const directory of chainTo(parentOf(path)).reverse()) {
      const relative = directory === ROOT ? path : path.slice(directory.length + 1);
      const { ignored, unignored } = this.#matcher(directory, relative).test(relative + suffix);
      if (ignored || unignored) return ignored;
    }
    return false;
  }

  /**
   * The library lets an ignored parent decide, but a nearer file may have brought that parent back. So the
   * parents, which `ignores` has cleared already, are cleared here too: one pattern for each depth.
   */
  #matcher(directory: string, relative: string): Ignore {
    const depth = relative.split("/").length - 1;
    return cached(this.#matchers, `${depth}:${directory}`, () =>
      ignore({ ignorecase: false, allowRelativePaths: true })
        .add(this.#patternsOf(directory).split(/\r?\n/).filter(isPlainEnough))
        .add(Array.from({ length: depth }, (_, level) => `!/${"*/".repeat(level + 1)}`)),
    );
  }
}

/** A pattern becomes a regular expression, and one with more wildcards could backtrack for hours. */
function isPlainEnough(pattern: string): boolean {
  return pattern.split(/\*+/, 7).length < 7;
}
