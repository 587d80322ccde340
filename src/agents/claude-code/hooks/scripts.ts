// The scripts that a hook's command is sure to start. Nothing is ever run.
import type { JsonPath } from "../../../formats/json.ts";
import { type Opening, openingOf, type ShellWord, type ShellWords } from "../../../formats/shell.ts";
import type { Outcome } from "../../../model/losses/guards.ts";
import { isWithin, joinPath, leavesRepository, ROOT, relativePath } from "../../../snapshot/paths.ts";
import { HOOK_VARIABLES } from "../vocabulary.ts";
import type { HookPart, HookTable } from "./tables.ts";

const INTERPRETERS = [
  "sh",
  "bash",
  "zsh",
  "node",
  "bun",
  "bun run",
  "tsx",
  "python",
  "python3",
  "uv run",
  "ruby",
  "perl",
];

/** What a guard does when the script that it gives one of these is missing: only exit code 2 stops the call. */
const OUTCOMES: Readonly<Record<string, Outcome>> = { bash: "open", node: "open", python: "closed", python3: "closed" };

const REPOSITORY_ROOT = "$(git rev-parse --show-toplevel)";

/** A word, and the JSON string that holds it. */
interface PlacedWord extends ShellWord {
  readonly at: JsonPath;
  readonly source: string;
}

export interface Script {
  /** From the root of the repository. */
  readonly path: string;
  readonly word: PlacedWord;
  /** The directory from which the word names it. */
  readonly base: string;
  /** It is the program itself, and so must be executable. */
  readonly isDirect: boolean;
  /** A plugin's hook names it as if it ran in the plugin, but it runs in its user's project. */
  readonly isFromProject: boolean;
  readonly outcome?: Outcome;
}

export function scriptsOf(table: HookTable, handler: HookPart): Script[] {
  const { command, shell } = handler.fields;
  if (typeof command !== "string" || shell === "powershell") return [];
  const { directory, commands, decidesStatus } = openingOfHandler(handler, command);
  const isKnown = directory?.lead !== undefined || !table.isPlugin;
  const start = !directory ? table.home : isKnown ? resolved(table, table.home, directory)?.path : undefined;
  if (start === undefined) return [];

  return commands.flatMap((words) => {
    const found = scriptIn(words);
    const place = found && resolved(table, start, found.word);
    if (!found || !place) return [];
    return {
      ...place,
      word: { at: [...handler.at, "command"], source: command, ...found.word },
      isDirect: found.word === words[0],
      isFromProject: table.isPlugin && !found.word.lead && !directory,
      outcome: decidesStatus && words === commands.at(-1) ? found.outcome : undefined,
    };
  });
}

function openingOfHandler({ at, fields: { args } }: HookPart, command: string): Opening {
  // Without a dot or a slash it names no script, and most runs are spared the parser.
  if (!Array.isArray(args)) return /[./]/.test(command) ? openingOf(command) : { commands: [] };
  const words = args.map((arg, index) => unsplitWord(arg, [...at, "args", index]));
  return { commands: [[unsplitWord(command, [...at, "command"]), ...words]], decidesStatus: true };
}

/** With `args` there is no shell, and Claude Code itself fills in `${NAME}`. */
function unsplitWord(source: unknown, at: JsonPath): PlacedWord | undefined {
  if (typeof source !== "string") return undefined;
  const [, lead, rest] = /^(?:\$\{(\w+)\})?([^$]*)$/.exec(source) ?? [];
  return rest === undefined ? undefined : { start: 0, end: source.length, lead, rest, at, source };
}

function scriptIn(words: ShellWords): { word: ShellWord; outcome?: Outcome } | undefined {
  const [program, next] = words;
  if (program?.rest.includes("/")) return { word: program, outcome: "open" };
  if (!program || program.lead) return undefined;
  const interpreter = [`${program.rest} ${next?.rest}`, program.rest].find((name) => INTERPRETERS.includes(name));
  if (interpreter === undefined) return undefined;
  // Any other option may take the next word for its value.
  const isSwitch = (word: ShellWord | undefined): boolean =>
    /^--(?:frozen|locked|quiet|script)$/.test(word?.rest ?? "");
  const word = words.slice(interpreter.split(" ").length).find((each) => !isSwitch(each));
  // Without an extension, it may be a module, a package's script or a program on the PATH.
  const isFile = word && /^[^-].*\.(?:sh|bash|py|rb|pl|[cm]?[jt]s)$/s.test(word.rest);
  return isFile ? { word, outcome: OUTCOMES[interpreter] } : undefined;
}

/** Undefined for what lies outside the repository, or cannot be told. */
function resolved(
  table: HookTable,
  start: string,
  { lead, rest }: ShellWord,
): { base: string; path: string } | undefined {
  const base = lead ? directoryOf(table, lead) : start;
  const isBelowBase = lead ? /^(?:\/|$)/.test(rest) : !/^[/~]/.test(rest);
  // These belong to another shell's syntax, or to a Windows path.
  if (base === undefined || !isBelowBase || /[$%:\\]/.test(rest)) return undefined;
  const path = joinPath(base, `./${rest}`);
  return leavesRepository(path) ? undefined : { base, path };
}

function directoryOf({ home, isPlugin }: HookTable, lead: string): string | undefined {
  if (lead === HOOK_VARIABLES[isPlugin ? "plugin" : "project"]) return home;
  return lead === REPOSITORY_ROOT && !isPlugin ? ROOT : undefined;
}

export function textOf({ source, start, end }: PlacedWord): string {
  return source.slice(start, end);
}

function withWord({ source, start, end }: PlacedWord, text: string): string {
  return source.slice(0, start) + text + source.slice(end);
}

/** The script's string, naming another file in the same way. Undefined if that would need other quoting. */
export function naming(table: HookTable, { word, base, isDirect }: Script, path: string): string | undefined {
  const [text, from, to] = [textOf(word), word.rest.replace(/^\.?\//, ""), relativePath(base, path)];
  const offset = text.lastIndexOf(from);
  const isPlain = /^(?!-)[\p{L}\p{N}_./@+-]+$/u.test(to);
  // An installed plugin has nothing around it.
  if (offset < 0 || !isPlain || (table.isPlugin && !isWithin(path, table.home))) return undefined;
  // A bare name would be looked for on the PATH.
  const prefix = isDirect && from === word.rest && !to.includes("/") ? "./" : "";
  return withWord(word, text.slice(0, offset) + prefix + to + text.slice(offset + from.length));
}

/** The script's string, with the plugin's root in front of the path. */
export function anchored({ fields }: HookPart, { word, base, path }: Script): string {
  const inPlugin = `\${${HOOK_VARIABLES.plugin}}/${relativePath(base, path)}`;
  return withWord(word, fields.args ? inPlugin : `"${inPlugin}"`);
}
