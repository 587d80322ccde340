import { IgnorePatterns } from "../formats/ignore-patterns.ts";
import { cached } from "./memo.ts";
import { parentOf, ROOT } from "./paths.ts";

/** The patterns of one directory. */
interface Layer {
  /** How much of a path lies above them. */
  readonly offset: number;
  readonly patterns: IgnorePatterns;
}

/** The layers that apply in a directory, the nearest first. Nothing can be brought back from an ignored one. */
type Standing = readonly Layer[] | "ignored";

/** Git's verdict on a path, from the `.gitignore` of each directory and the user's own patterns. */
export class GitignoreStack {
  readonly #patternsOf: (directory: string) => string;
  readonly #standings = new Map<string, Standing>();
  readonly #verdicts = new Map<string, boolean>();

  constructor(patternsOf: (directory: string) => string) {
    this.#patternsOf = patternsOf;
  }

  ignores(path: string): boolean {
    const isDirectory = path.endsWith("/");
    const bare = isDirectory ? path.slice(0, -1) : path;
    return cached(this.#verdicts, path, () => isIgnoredIn(this.#standingOf(parentOf(bare)), bare, isDirectory));
  }

  #standingOf(directory: string): Standing {
    const unknown: string[] = [];
    let step: string | undefined = directory;
    for (; step !== undefined && !this.#standings.has(step); step = step === ROOT ? undefined : parentOf(step)) {
      unknown.push(step);
    }
    return unknown.reduceRight(
      (above, next) => cached(this.#standings, next, () => this.#enter(above, next)),
      step === undefined ? [] : (this.#standings.get(step) as Standing),
    );
  }

  #enter(above: Standing, directory: string): Standing {
    if (above === "ignored" || isIgnoredIn(above, directory, true)) return "ignored";
    const patterns = new IgnorePatterns(this.#patternsOf(directory).split(/\r?\n|\r$/));
    return patterns.isEmpty ? above : [{ offset: directory === ROOT ? 0 : directory.length + 1, patterns }, ...above];
  }
}

/** The nearest file with an opinion decides. */
function isIgnoredIn(standing: Standing, path: string, isDirectory: boolean): boolean {
  if (standing === "ignored") return true;
  for (const { offset, patterns } of standing) {
    const verdict = patterns.verdict(path.slice(offset), isDirectory);
    if (verdict) return verdict === "ignored";
  }
  return false;
}
