// The scripts that a hook's or a server's command is sure to start. Nothing is ever run.

import type { ConfigFile } from "../model/config-file.ts";
import { joinPath, leavesRepository, nameOf } from "../snapshot/paths.ts";
import type { JsonPath } from "../text/json.ts";
import { type ShellWord, type ShellWords, stepsOf } from "../text/shell.ts";
import { valueAt } from "../text/values.ts";

export const INTERPRETERS = [
  "sh",
  "bash",
  "zsh",
  "node",
  "bun",
  "bun run",
  "tsx",
  "npx tsx",
  "python",
  "python3",
  "uv run",
  "uv run python",
  "ruby",
  "perl",
];

/** These neither make a script nor test for one. */
const HARMLESS_PROGRAMS = ["cd", "echo", "printf", "export", "set", "cat", "jq"];

/** After one of these, the directory may be any. */
const DIRECTORY_CHANGERS = ["cd", "pushd", "popd", "source", ".", "eval"];

/** Treated like a variable for the repository's root, in a command that a shell runs. */
export const REPOSITORY_ROOT = "$(git rev-parse --show-toplevel)";

/** Where a command runs. Paths are from the root of the repository. */
export interface CommandContext {
  /** The directory in which the command starts. For a plugin, the one that its author may have assumed. */
  readonly directory: string;
  /** The directory that each variable names. */
  readonly variables: ReadonlyMap<string, string>;
  /** Unless it `startsInside`, a plugin's command starts in its user's project, and needs the `variable` to find its root. */
  readonly plugin?: { readonly root: string; readonly variable?: string; readonly startsInside?: boolean };
  /** The agent sets a script's mode itself. */
  readonly makesExecutable?: boolean;
}

/** A word, and the string of the file that holds it. */
interface PlacedWord extends ShellWord {
  readonly at: JsonPath;
  readonly source: string;
}

export interface Script {
  /** From the root of the repository. */
  readonly path: string;
  readonly file: ConfigFile;
  readonly word: PlacedWord;
  readonly context: CommandContext;
  /** The directory from which the word names it. */
  readonly base: string;
  /** Such as "python3" or "uv run". Undefined if it is the program itself, and so must be executable. */
  readonly interpreter?: string;
  readonly hasShell: boolean;
  /** A plugin names it by a relative path, which is looked for in its user's project. */
  readonly isInUsersProject: boolean;
  /** An earlier command may make it, or see to it that it is not needed. */
  readonly mayBeAbsent: boolean;
  /** Nothing but a `cd` comes before it, and if it fails, the whole command exits with its status. */
  readonly decidesStatus: boolean;
}

/**
 * The scripts of a program that runs without a shell. `paths` locate its name and arguments. The agent expands `${NAME}`.
 */
export function programScripts(file: ConfigFile, paths: readonly JsonPath[], context: CommandContext): Script[] {
  const words = paths.map((at): PlacedWord | undefined => {
    const source = valueAt(file.meant, at);
    if (typeof source !== "string") return undefined;
    const [, lead, rest] = /^(?:\$\{([\w:.-]+)\})?([^$]*)$/.exec(source) ?? [];
    return rest === undefined ? undefined : { start: 0, end: source.length, lead, rest, at, source };
  });
  const found = scriptIn(words);
  const place = found && resolved(context, context.directory, found.word);
  if (!found || !place) return [];
  const isInUsersProject = startsInUsersProject(context) && !found.word.lead;
  return [
    { ...found, ...place, file, context, hasShell: false, isInUsersProject, mayBeAbsent: false, decidesStatus: true },
  ];
}

/** The scripts that the shell command at `at` starts. */
export function shellScripts(file: ConfigFile, at: JsonPath, context: CommandContext): Script[] {
  const source = valueAt(file.meant, at);
  // Without a dot or a slash it names no script, and most runs are spared the parser.
  if (typeof source !== "string" || !/[./]/.test(source)) return [];
  const scripts: Script[] = [];
  let directory: string | undefined = context.directory;
  let isInUsersProject = startsInUsersProject(context);
  let isFirst = true;
  let mayBeAbsent = false;
  for (const { commands, hasAlternative, decidesStatus = false } of stepsOf(source)) {
    for (const words of hasAlternative ? [] : commands) {
      const found = scriptIn(words);
      const place = found && resolved(context, directory, found.word);
      // If the command names a script twice, it probably tests for it, builds it or makes it executable first.
      if (!found || !place || (!isFirst && source.split(nameOf(place.path)).length > 2)) continue;
      scripts.push({
        ...found,
        ...place,
        file,
        context,
        word: { ...found.word, at, source },
        hasShell: true,
        isInUsersProject: isInUsersProject && !found.word.lead,
        mayBeAbsent,
        decidesStatus: isFirst && decidesStatus && words === commands.at(-1),
      });
    }
    const [words = []] = commands;
    // An assignment has no words.
    const program = words.length ? words[0]?.rest : "set";
    if (program === undefined || DIRECTORY_CHANGERS.includes(program)) {
      const target = program === "cd" && !hasAlternative ? words[1] : undefined;
      directory = target && resolved(context, isInUsersProject ? undefined : directory, target)?.path;
      isInUsersProject = false;
    }
    isFirst &&= program === "cd";
    mayBeAbsent ||= !HARMLESS_PROGRAMS.includes(program ?? "") && !scriptIn(words);
    if (program === "chmod") break;
  }
  return scripts;
}

function startsInUsersProject({ plugin }: CommandContext): boolean {
  return plugin !== undefined && !plugin.startsInside;
}

export function scriptIn<Word extends ShellWord>(
  words: readonly (Word | undefined)[],
): { word: Word; interpreter?: string } | undefined {
  const [program] = words;
  const [name, ...others] = words.map((word) => (word?.lead ? undefined : word?.rest));
  const first = name?.replace(/^(?:\/usr)?\/bin\//, "");
  if (first === "exec") return scriptIn(words.slice(1));
  if (program?.rest.includes("/") && first === name) return { word: program };
  const interpreter = [2, 1, 0]
    .map((count) => [first, ...others.slice(0, count)].join(" "))
    .find((each) => INTERPRETERS.includes(each));
  if (interpreter === undefined) return undefined;
  // Any other option may take the next word for its value.
  const isSwitch = (word: ShellWords[number]): boolean => /^--(?:frozen|locked|quiet|script)$/.test(word?.rest ?? "");
  const word = words.slice(interpreter.split(" ").length).find((each) => !isSwitch(each));
  // Without an extension, it may be a module, a package's script or a program on the PATH.
  const isFile = word && /^[^-].*\.(?:sh|bash|py|rb|pl|[cm]?[jt]s)$/s.test(word.rest);
  return isFile ? { word, interpreter } : undefined;
}

/** Undefined for what lies outside the repository, or cannot be told. */
function resolved(
  { variables }: CommandContext,
  start: string | undefined,
  { lead, rest }: ShellWord,
): { base: string; path: string } | undefined {
  const base = lead ? variables.get(lead) : start;
  const isBelowBase = lead ? /^(?:\/|$)/.test(rest) : !/^[/~]/.test(rest);
  // These belong to another shell's syntax, or to a Windows path.
  if (base === undefined || !isBelowBase || /[$%:\\]/.test(rest)) return undefined;
  const path = joinPath(base, `./${rest}`);
  return leavesRepository(path) ? undefined : { base, path };
}
