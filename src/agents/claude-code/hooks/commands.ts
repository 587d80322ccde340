// The scripts and variables that a hook's command depends on. Nothing is ever run.
import type { JsonPath } from "../../../formats/json.ts";
import { type Opening, openingOf, type ShellWord, variablesNeededBy, type Words } from "../../../formats/shell.ts";
import { isRecord } from "../../../formats/yaml.ts";
import type { Outcome } from "../../../model/losses/guards.ts";
import { joinPath, leavesRepository, ROOT, relativePath } from "../../../snapshot/paths.ts";
import { HOOK_VARIABLES, UNSET_HOOK_VARIABLES } from "../vocabulary.ts";
import type { HookPart, HookTable } from "./tables.ts";

/** What a guard does when the script that it gives one of these is missing: only exit code 2 stops the call. */
const INTERPRETERS: Readonly<Record<string, Outcome | undefined>> = {
  bash: "open",
  node: "open",
  python: "closed",
  python3: "closed",
  ...Object.fromEntries(
    ["sh", "zsh", "ruby", "perl", "bun", "tsx", "uv run", "bun run"].map((name) => [name, undefined]),
  ),
};

const REPOSITORY_ROOT = "$(git rev-parse --show-toplevel)";

export interface Script {
  /** From the root of the repository. */
  readonly path: string;
  /** The JSON string that names it. */
  readonly at: JsonPath;
  readonly written: string;
  /** It is the program itself, and so must be executable. */
  readonly isDirect: boolean;
  /** A plugin's hook names it as if it ran in the plugin, but it runs in its user's project. */
  readonly isFromProject: boolean;
  readonly outcome?: Outcome;
  /** That string, naming another file in the same way. Undefined if the new path would need other quoting. */
  naming(path: string): string | undefined;
  /** That string, with the plugin's root in front of the path. */
  anchored(): string;
}

interface PlacedWord extends ShellWord {
  readonly at: JsonPath;
  readonly source: string;
}

export function scriptsOf(table: HookTable, handler: HookPart): Script[] {
  const { command, args, shell } = handler.fields;
  if (typeof command !== "string" || shell === "powershell") return [];
  const at = [...handler.at, "command"];
  const { directory, commands }: Opening = Array.isArray(args)
    ? {
        commands: [[execWord(command, at), ...args.map((arg, index) => execWord(arg, [...handler.at, "args", index]))]],
      }
    : /[./]/.test(command)
      ? openingOf(command)
      : { commands: [] };
  const start = directory && (directory.lead || !table.isPlugin ? pathOf(table, table.home, directory) : undefined);
  if (directory && start === undefined) return [];

  return commands.flatMap((words) => {
    const found = scriptIn(words);
    const path = found && pathOf(table, start ?? table.home, found.word);
    if (!found || path === undefined) return [];
    const word: PlacedWord = { at, source: command, ...found.word };
    const { source, lead, rest } = word;
    const [before, text, after] = [
      source.slice(0, word.start),
      source.slice(word.start, word.end),
      source.slice(word.end),
    ];
    const base = lead ? (baseOf(table, lead) ?? ROOT) : (start ?? table.home);
    const name = rest.replace(/^\.?\//, "");
    return {
      ...found,
      path,
      at: word.at,
      written: text,
      isFromProject: table.isPlugin && !lead && !directory,
      naming(other) {
        const relative = relativePath(base, other);
        const [offset, prefix] = [
          text.lastIndexOf(name),
          found.isDirect && name === rest && !relative.includes("/") ? "./" : "",
        ];
        if (offset < 0 || !/^[\p{L}\p{N}_./@+][\p{L}\p{N}_./@+-]*$/u.test(relative)) return undefined;
        return before + text.slice(0, offset) + prefix + relative + text.slice(offset + name.length) + after;
      },
      anchored() {
        const inPlugin = `\${${HOOK_VARIABLES.plugin}}/${name}`;
        return before + (Array.isArray(args) ? inPlugin : `"${inPlugin}"`) + after;
      },
    } satisfies Script;
  });
}

/** With `args` there is no shell, and Claude Code itself fills in `${NAME}`. */
function execWord(source: unknown, at: JsonPath): PlacedWord | undefined {
  const [, lead, rest] = (typeof source === "string" && /^(?:\$\{(\w+)\})?([^$]*)$/.exec(source)) || [];
  return rest === undefined
    ? undefined
    : { start: 0, end: String(source).length, lead, rest, at, source: String(source) };
}

function scriptIn(words: Words): { word: ShellWord; isDirect: boolean; outcome?: Outcome } | undefined {
  const [program, next] = words;
  if (!program) return undefined;
  if (program.rest.includes("/")) return { word: program, isDirect: true, outcome: "open" };
  const runner = [`${program.rest} ${next?.rest}`, program.rest].find((name) => Object.hasOwn(INTERPRETERS, name));
  if (runner === undefined || program.lead) return undefined;
  // Any other option may take the next word for its value.
  const [word] = words
    .slice(runner.split(" ").length)
    .filter((each) => !/^--(?:frozen|locked|quiet|script)$/.test(each?.rest ?? ""));
  // Without an extension, it may be a module, a package's script or a program on the PATH.
  const isFile = word && /^[^-].*\.(?:sh|bash|py|rb|pl|[cm]?[jt]s)$/s.test(word.rest);
  return isFile ? { word, isDirect: false, outcome: INTERPRETERS[runner] } : undefined;
}

function baseOf({ home, isPlugin }: HookTable, lead: string): string | undefined {
  if (lead === HOOK_VARIABLES[isPlugin ? "plugin" : "project"]) return home;
  return lead === REPOSITORY_ROOT && !isPlugin ? ROOT : undefined;
}

/** Undefined for what lies outside the repository, or cannot be told. */
function pathOf(table: HookTable, directory: string, { lead, rest }: ShellWord): string | undefined {
  const base = lead ? baseOf(table, lead) : directory;
  const isBelowBase = lead ? /^(?:\/|$)/.test(rest) : !/^[/~]/.test(rest);
  // These belong to another shell's syntax, or to a Windows path.
  const path = base !== undefined && isBelowBase && !/[$%:\\]/.test(rest) ? joinPath(base, `./${rest}`) : undefined;
  return path === undefined || leavesRepository(path) ? undefined : path;
}

/** The variables that people expect Claude Code to set, and that it does not. `set` are those of `env` in settings. */
export function emptyVariables({ isPlugin }: HookTable, { fields }: HookPart, set: readonly unknown[]): string[] {
  const { command, args, shell } = fields;
  if (typeof command !== "string" || args !== undefined || shell === "powershell") return [];
  const isEmpty = (name: string): boolean =>
    (UNSET_HOOK_VARIABLES.test(name) || (name === HOOK_VARIABLES.plugin && !isPlugin)) &&
    !set.some((env) => isRecord(env) && name in env);
  return command.match(/\w+/g)?.some(isEmpty) ? variablesNeededBy(command).filter(isEmpty) : [];
}
