// The scripts that a hook's command is sure to start. Nothing is ever run.

import type { Outcome } from "../../../model/losses/guards.ts";
import { isWithin, joinPath, leavesRepository, nameOf, ROOT, relativePath } from "../../../snapshot/paths.ts";
import type { JsonPath } from "../../../text/json.ts";
import { type ShellStep, type ShellWord, type ShellWords, stepsOf } from "../../../text/shell.ts";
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
  "npx tsx",
  "python",
  "python3",
  "uv run",
  "uv run python",
  "ruby",
  "perl",
];

/** What a guard does when the script that it gives one of these is missing: only exit code 2 stops the call. */
const OUTCOMES: Readonly<Record<string, Outcome>> = { bash: "open", node: "open", python: "closed", python3: "closed" };

/** These neither make a script nor test for one. */
const BYSTANDERS = ["cd", "echo", "printf", "export", "set", "cat", "jq"];

/** After one of these, the directory cannot be told. */
const WANDERERS = ["pushd", "popd", "source", ".", "eval"];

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
  /** An earlier command may make it, or see to it that it is not needed. */
  readonly mayBeAbsent: boolean;
  readonly outcome?: Outcome;
}

export function scriptsOf(table: HookTable, handler: HookPart): Script[] {
  const { command, shell } = handler.fields;
  if (typeof command !== "string" || shell === "powershell") return [];
  const scripts: Script[] = [];
  let directory: string | undefined = table.home;
  let [isInProject, isFirst, mayBeAbsent] = [true, true, false];
  for (const { commands, hasAlternative, decidesStatus } of stepsOfHandler(handler, command)) {
    for (const words of hasAlternative ? [] : commands) {
      const found = scriptIn(words);
      const place = found && resolved(table, directory, found.word);
      // One that is named twice is tested for, built or made executable on the spot.
      if (!found || !place || (!isFirst && command.split(nameOf(place.path)).length > 2)) continue;
      scripts.push({
        ...place,
        word: { at: [...handler.at, "command"], source: command, ...found.word },
        isDirect: found.isDirect,
        isFromProject: table.isPlugin && !found.word.lead && isInProject,
        mayBeAbsent,
        outcome: isFirst && decidesStatus && words === commands.at(-1) ? found.outcome : undefined,
      });
    }
    const [words = []] = commands;
    const program = words.length ? words[0]?.rest : "set";
    if (program === "cd" || program === undefined || WANDERERS.includes(program)) {
      const target = program === "cd" && !hasAlternative ? words[1] : undefined;
      // A plugin's hook starts in its user's project.
      directory = target && resolved(table, table.isPlugin && isInProject ? undefined : directory, target)?.path;
      isInProject = false;
    }
    isFirst &&= program === "cd";
    mayBeAbsent ||= !BYSTANDERS.includes(program ?? "") && !scriptIn(words);
    if (program === "chmod") break;
  }
  return scripts;
}

function stepsOfHandler({ at, fields: { args } }: HookPart, command: string): ShellStep[] {
  // Without a dot or a slash it names no script, and most runs are spared the parser.
  if (!Array.isArray(args)) return /[./]/.test(command) ? stepsOf(command) : [];
  const words = args.map((arg, index) => unsplitWord(arg, [...at, "args", index]));
  return [{ commands: [[unsplitWord(command, [...at, "command"]), ...words]], decidesStatus: true }];
}

/** With `args` there is no shell, and Claude Code itself fills in `${NAME}`. */
function unsplitWord(source: unknown, at: JsonPath): PlacedWord | undefined {
  if (typeof source !== "string") return undefined;
  const [, lead, rest] = /^(?:\$\{(\w+)\})?([^$]*)$/.exec(source) ?? [];
  return rest === undefined ? undefined : { start: 0, end: source.length, lead, rest, at, source };
}

function scriptIn(words: ShellWords): { word: ShellWord; isDirect: boolean; outcome?: Outcome } | undefined {
  const [program] = words;
  const [name, ...others] = words.map((word) => (word?.lead ? undefined : word?.rest));
  const first = name?.replace(/^(?:\/usr)?\/bin\//, "");
  if (first === "exec") return scriptIn(words.slice(1));
  if (program?.rest.includes("/") && first === name) return { word: program, isDirect: true, outcome: "open" };
  const interpreter = [2, 1, 0]
    .map((count) => [first, ...others.slice(0, count)].join(" "))
    .find((each) => INTERPRETERS.includes(each));
  if (interpreter === undefined) return undefined;
  // Any other option may take the next word for its value.
  const isSwitch = (word: ShellWord | undefined): boolean =>
    /^--(?:frozen|locked|quiet|script)$/.test(word?.rest ?? "");
  const word = words.slice(interpreter.split(" ").length).find((each) => !isSwitch(each));
  // Without an extension, it may be a module, a package's script or a program on the PATH.
  const isFile = word && /^[^-].*\.(?:sh|bash|py|rb|pl|[cm]?[jt]s)$/s.test(word.rest);
  return isFile ? { word, isDirect: false, outcome: OUTCOMES[interpreter] } : undefined;
}

/** Undefined for what lies outside the repository, or cannot be told. */
function resolved(
  table: HookTable,
  start: string | undefined,
  { lead, rest }: ShellWord,
): { base: string; path: string } | undefined {
  const base = lead ? directoryOf(table, lead) : start;
  const isBelowBase = lead ? /^(?:\/|$)/.test(rest) : !/^[/~]/.test(rest);
  // These belong to another shell's syntax, or to a Windows path.
  if (base === undefined || !isBelowBase || /[$%:\\]/.test(rest)) return undefined;
  const path = joinPath(base, `./${rest}`);
  return leavesRepository(path) ? undefined : { base, path };
}

function directoryOf({ home, isPlugin, pluginRoot }: HookTable, lead: string): string | undefined {
  if (lead === HOOK_VARIABLES.plugin) return pluginRoot;
  if (lead === HOOK_VARIABLES.project && !isPlugin) return home;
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
