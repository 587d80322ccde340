// The patterns of a .gitignore file.
import { linearTest } from "./linear-regex.ts";

interface Pattern {
  /** Without the "!", and the "/" at either end. */
  readonly glob: string;
  readonly isNegated: boolean;
  readonly isAnchored: boolean;
  readonly needsDirectory: boolean;
  /** Text that every match holds. Most patterns are ruled out by it, and never compiled. */
  readonly literal: string;
  test?: (path: string) => boolean;
}

const MIN_INDEXED = 500;
const KEY_LENGTH = 4;

export class IgnorePatterns {
  readonly #patterns: Pattern[];
  readonly #ignoresCase: boolean;
  /** The indexes of the patterns, keyed by the last characters of their `literal`, or by "" if that is too short. */
  #index?: Map<string, number[]>;

  constructor(lines: readonly string[], { ignoresCase = false } = {}) {
    this.#ignoresCase = ignoresCase;
    this.#patterns = lines.flatMap((line) => patternOf(ignoresCase ? line.toLowerCase() : line) ?? []);
  }

  /** What the last pattern that matches says of this very path, whatever becomes of its parents. */
  verdict(relativePath: string, isDirectory: boolean): "ignored" | "kept" | undefined {
    const path = this.#ignoresCase ? relativePath.toLowerCase() : relativePath;
    const name = path.slice(path.lastIndexOf("/") + 1);
    const last = this.#candidatesFor(path).findLast((pattern) => {
      const subject = pattern.isAnchored ? path : name;
      if ((pattern.needsDirectory && !isDirectory) || !subject.includes(pattern.literal)) return false;
      pattern.test ??= compile(pattern.glob, this.#ignoresCase);
      return pattern.test(subject);
    });
    return last && (last.isNegated ? "kept" : "ignored");
  }

  /**
   * The patterns that may match, in order. A generated file can have tens of thousands, of which few share text with a path.
   */
  #candidatesFor(path: string): readonly Pattern[] {
    if (this.#patterns.length < MIN_INDEXED + path.length) return this.#patterns;
    this.#index ??= indexOf(this.#patterns);
    const keys = new Set(["", ...Array.from({ length: path.length }, (_, at) => path.slice(at, at + KEY_LENGTH))]);
    const positions = [...keys].flatMap((key) => this.#index?.get(key) ?? []);
    return positions.sort((a, b) => a - b).map((position) => this.#patterns[position] as Pattern);
  }
}

function indexOf(patterns: readonly Pattern[]): Map<string, number[]> {
  const index = new Map<string, number[]>();
  for (const [position, { literal }] of patterns.entries()) {
    const key = literal.length < KEY_LENGTH ? "" : literal.slice(-KEY_LENGTH);
    const positions = index.get(key);
    if (positions) positions.push(position);
    else index.set(key, [position]);
  }
  return index;
}

function patternOf(line: string): Pattern | undefined {
  let end = line.length;
  while (line[end - 1] === " " && line[end - 2] !== "\\") end--;
  const isNegated = line.startsWith("!");
  const needsDirectory = line[end - 1] === "/";
  const written = line.slice(isNegated ? 1 : 0, needsDirectory ? end - 1 : end);
  if (!written || line.startsWith("#")) return undefined;
  const glob = written.replace(/^\//, "");
  const runs = glob.replace(/[[\\].*/s, "").split(/[*?/]/);
  const literal = runs.reduce((longest, run) => (run.length > longest.length ? run : longest));
  return { glob, isNegated, needsDirectory, isAnchored: written.includes("/"), literal };
}

/** Directories, everything inside, a run of stars, a set (perhaps unclosed), and a character (perhaps escaped). */
const TOKEN = /(?<=^|\/)(?:((?:\*{2,}\/)+)|(\*{2,}$))|\*+|\[([!^]?)(\]?(?:\[:[a-z]+:\]|\\.|[^\]])*)(\]?)|\\?./gs;
const NEVER = "[]";

function compile(glob: string, ignoresCase: boolean): (path: string) => boolean {
  const parts = Array.from(glob.matchAll(TOKEN), ([token, directories, inside, negation, set, closer]) => {
    if (directories) return "(?:.*/)?";
    if (inside) return ".+";
    if (set !== undefined) return closer ? `(?!/)[${negation && "^"}${membersOf(set)}]` : NEVER;
    if (token.startsWith("*")) return "[^/]*";
    if (token === "?") return "[^/]";
    return token === "\\" ? NEVER : escaped(token.slice(-1));
  });
  let test: ((path: string) => boolean) | undefined;
  return (path) => {
    // At most two parts in a row can match nothing. So a flood of wildcards is not even compiled.
    if (parts.length > 3 * path.length + 2) return false;
    test ??= linearTest(new RegExp(`^${parts.join("")}$`, ignoresCase ? "si" : "s"));
    return test(path);
  };
}

const CLASSES: Readonly<Record<string, string>> = {
  alnum: "0-9A-Za-z",
  alpha: "A-Za-z",
  blank: " \\t",
  cntrl: "\\x00-\\x1f\\x7f",
  digit: "0-9",
  graph: "!-~",
  lower: "a-z",
  print: " -~",
  punct: "!-/:-@\\[-`{-~",
  space: " \\t\\n\\r",
  upper: "A-Z",
  xdigit: "0-9A-Fa-f",
};

function membersOf(set: string): string {
  return set.replace(/\[:([a-z]+):\]|\\?(.)(?:-\\?(.))?/gs, (_, name?: string, low = "", high = "") => {
    if (name) return Object.hasOwn(CLASSES, name) ? (CLASSES[name] as string) : "";
    return high > low ? `${escaped(low)}-${escaped(high)}` : escaped(low);
  });
}

function escaped(character: string): string {
  return character.replace(/[$()*+\-.?[\\\]^{|}]/, "\\$&");
}
