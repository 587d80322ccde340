// Commands for the user to paste. Each works from where the user stands, whatever its files are called.
import { posix } from "node:path";

/** Where the user's shell stands. */
export interface WorkingDirectory {
  /** Both are absolute, with "/". */
  readonly directory: string;
  readonly root: string;
  /** Whether git, started in `directory`, finds this repository. */
  readonly isInside: boolean;
}

const AT_ROOT: WorkingDirectory = { directory: "/", root: "/", isInside: true };

/** A setting of the moment, so that no template has to pass it along. */
let workingDirectory = AT_ROOT;

/** The commands that `word` makes are for a user at `from`, or at the root. It must be synchronous. */
export function seenFrom<Result>(from: WorkingDirectory | undefined, word: () => Result): Result {
  const outer = workingDirectory;
  workingDirectory = from ?? AT_ROOT;
  try {
    return word();
  } finally {
    workingDirectory = outer;
  }
}

/** In backticks. `program` is taken as it is; `paths` are from the root. */
export function command(program: string, ...paths: string[]): string {
  const { isInside } = workingDirectory;
  if (!program.startsWith("git ")) return `\`${[program, ...paths.map(fromHere).map(shellPath)].join(" ")}\``;

  const operands = isInside ? paths.map(fromHere) : paths;
  const words = [
    "git",
    ...(isInside ? [] : ["-C", shellPath(fromHere(""))]),
    // Quotes stop only the shell: git would itself take [id].md for a pattern that matches i.md.
    ...(operands.some((path) => /[*?[\\]/.test(path)) ? ["--literal-pathspecs"] : []),
    program.slice("git ".length),
    ...operands.map(shellPath),
  ];
  return `\`${words.join(" ")}\``;
}

function fromHere(path: string): string {
  const { directory, root } = workingDirectory;
  const absolute = `${root.replace(/\/$/, "")}/${path}`;
  const isOnOtherDrive = directory.split("/", 1)[0] !== root.split("/", 1)[0];
  return isOnOtherDrive ? absolute : posix.relative(`/${directory}`, `/${absolute}`) || ".";
}

/** A path as one word, which no program takes for an option, nor git for a pathspec's magic. */
export function shellPath(path: string): string {
  return shellWord(/^[-:]/.test(path) ? `./${path}` : path);
}

/** What a report does not print as it is, or what would end a command's backticks. */
const UNSHOWABLE = /[\p{Cc}\p{Cf}\p{Zl}\p{Zp}`]|(?<=##)\[/gu;

export function shellWord(word: string): string {
  if (/^[\p{L}\p{M}\p{N}_./+-][\p{L}\p{M}\p{N}_./:@+=-]*$/u.test(word)) return word;
  if (word.search(UNSHOWABLE) >= 0) return `$'${word.replace(/['\\]/g, "\\$&").replace(UNSHOWABLE, octalBytes)}'`;
  // Double quotes are the ones that cmd.exe knows too.
  return /["$\\!]/.test(word) ? `'${word.replaceAll("'", `'\\''`)}'` : `"${word}"`;
}

/** As in a string of C. */
export function octalBytes(text: string): string {
  return [...new TextEncoder().encode(text)].map((byte) => `\\${byte.toString(8).padStart(3, "0")}`).join("");
}
