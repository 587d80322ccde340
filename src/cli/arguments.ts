import { isatty } from "node:tty";
import { parseArgs } from "node:util";
import type { Severity } from "../engine/rule.ts";
import { messageOf } from "../errors.ts";
import { TranslatableError, type Wording } from "../messages/errors.ts";
import { JOINS } from "../messages/joins.ts";
import { LANGUAGE_IDS, type LanguageId } from "../messages/language.ts";
import type { CommonOptions } from "../session/options.ts";

export const OPTIONS = {
  fix: { type: "boolean" },
  unsafe: { type: "boolean" },
  diff: { type: "boolean" },
  staged: { type: "boolean" },
  restage: { type: "boolean" },
  since: { type: "string" },
  untrusted: { type: "boolean" },
  "agent-hook": { type: "boolean" },
  history: { type: "boolean" },
  format: { type: "string", short: "f" },
  "output-file": { type: "string", short: "o" },
  "summary-file": { type: "string" },
  quiet: { type: "boolean", short: "q" },
  "max-warnings": { type: "string" },
  config: { type: "string", short: "c" },
  rule: { type: "string", multiple: true },
  agent: { type: "string", multiple: true },
  read: { type: "string" },
  plugin: { type: "string", multiple: true },
  compare: { type: "boolean" },
  all: { type: "boolean" },
  lang: { type: "string" },
  lsp: { type: "boolean" },
  // Editors add these two. vscode-languageserver reads the second itself, and ends with that process.
  stdio: { type: "boolean" },
  clientProcessId: { type: "string" },
  color: { type: "boolean" },
  "no-color": { type: "boolean" },
  help: { type: "boolean", short: "h" },
  version: { type: "boolean", short: "v" },
} as const;

type Option = keyof typeof OPTIONS;

const EVERYWHERE: readonly Option[] = ["help", "version", "color", "no-color"];

const COMMANDS = {
  lint: [
    "fix",
    "unsafe",
    "diff",
    "staged",
    "restage",
    "since",
    "untrusted",
    "history",
    "format",
    "output-file",
    "summary-file",
    "quiet",
    "max-warnings",
    "config",
    "rule",
    "agent",
    "lang",
  ],
  loads: [
    "agent",
    "read",
    "plugin",
    "compare",
    "all",
    "staged",
    "since",
    "untrusted",
    "format",
    "output-file",
    "config",
    "lang",
  ],
  explain: ["config", "lang"],
  init: ["agent-hook", "agent", "lang"],
  "--agent-hook": ["agent-hook", "quiet", "config", "rule", "lang"],
  "--lsp": ["lsp", "stdio", "clientProcessId", "config", "lang"],
} satisfies Record<string, Option[]>;

const MAX_OPERANDS = { lint: Infinity, loads: 1, explain: 1, init: 0, "--agent-hook": 0, "--lsp": 0 };

export interface Arguments {
  readonly command: keyof typeof COMMANDS;
  readonly operands: readonly string[];
  readonly values: ReturnType<typeof parseArgs<{ options: typeof OPTIONS }>>["values"];
}

export async function parseArguments(argv: readonly string[]): Promise<Arguments> {
  const { values, positionals, tokens } = await parse(argv);
  // After "--", "loads" is a path.
  const first = tokens.find(({ kind }) => kind !== "option");
  const word = first?.kind === "positional" ? first.value : "";
  const isNamed = word === "loads" || word === "explain" || word === "init";
  const command = isNamed ? word : commandFromOptions(values);
  const operands = positionals.slice(isNamed ? 1 : 0);

  const allowed: readonly string[] = [...EVERYWHERE, ...COMMANDS[command]];
  const stray = Object.keys(values).find((option) => !allowed.includes(option));
  if (stray && command !== "lint") throw usageError((say) => say.notOfCommand({ command, option: `--${stray}` }));
  if (stray) {
    const [owner = ""] = Object.entries<string[]>(COMMANDS).find(([, options]) => options.includes(stray)) ?? [];
    throw usageError((say) => say.ofOtherCommand({ command: owner, option: `--${stray}` }));
  }
  if (operands.length > MAX_OPERANDS[command])
    throw usageError((say) => say.extraOperand({ command, value: operands.at(-1) as string }));
  return { command, operands, values };
}

function commandFromOptions(values: Arguments["values"]): Arguments["command"] {
  if (values["agent-hook"]) return "--agent-hook";
  return values.lsp ? "--lsp" : "lint";
}

async function parse(
  argv: readonly string[],
): Promise<ReturnType<typeof parseArgs<{ options: typeof OPTIONS; allowPositionals: true; tokens: true }>>> {
  // ESLint's way to say "no limit" would be taken for an option.
  const at = argv.indexOf("--max-warnings");
  const args = at >= 0 && argv[at + 1] === "-1" ? argv.toSpliced(at, 2, "--max-warnings=-1") : [...argv];
  try {
    return parseArgs({ args, options: OPTIONS, allowPositionals: true, tokens: true });
  } catch (thrown) {
    // Node names the option only in its message, as '--fix' or as '-f, --format <value>'.
    const [, dashes = "", name = ""] = /'(?:-\w, )?(-+)(.*?)(?: <value>)?'/.exec(messageOf(thrown)) ?? [];
    const option = dashes + name;
    if ((thrown as NodeJS.ErrnoException).code === "ERR_PARSE_ARGS_INVALID_OPTION_VALUE") {
      const isSwitch = OPTIONS[name as Option]?.type === "boolean";
      throw usageError((say) => (isSwitch ? say.takesNoValue({ option }) : say.needsValue({ option })));
    }
    const { nearest } = await import("../text/fuzzy.ts");
    const meant = nearest(name, Object.keys(OPTIONS), dashes === "-" ? 0 : 3);
    throw usageError((say) => say.unknownOption({ option, meant }));
  }
}

export function usageError(cause: Wording): TranslatableError {
  return new TranslatableError((say, language) => JOINS.in(language).sentences([cause(say, language), say.seeHelp()]));
}

export function oneOf<Choice extends string>(option: string, value: string, choices: readonly Choice[]): Choice {
  if (choices.includes(value as Choice)) return value as Choice;
  throw usageError((say) => say.notOneOf({ option: `--${option}`, choices, value }));
}

export function namedAgents({ values }: Arguments): string[] | undefined {
  return values.agent?.flatMap((ids) => ids.split(","));
}

export function forcedSeverities({ values }: Arguments): Record<string, Severity> {
  return Object.fromEntries((values.rule ?? []).map(parseRule));
}

const NUMBERED_SEVERITIES: readonly Severity[] = ["off", "warn", "error"];

/** ESLint's `name: severity` and its numbers are taken too. The names are checked with the config. */
function parseRule(text: string): [string, Severity] {
  const [, name, severity] = /^\s*([^\s:=]+)\s*[:=]\s*(\S+)\s*$/.exec(text) ?? [];
  if (name === undefined || severity === undefined) throw usageError((say) => say.notRuleSetting({ value: text }));
  return [name, NUMBERED_SEVERITIES[Number(severity)] ?? (severity as Severity)];
}

export function languageOptions({ values }: Arguments): Pick<CommonOptions, "lang" | "defaultLang"> {
  const { lang } = values;
  return {
    lang: lang === undefined ? undefined : oneOf("lang", lang, LANGUAGE_IDS),
    defaultLang: defaultLanguage(values),
  };
}

/** Only a person at a terminal gets the locale's language: a script or a CI log reads the same on every machine. */
export function defaultLanguage({
  format = "pretty",
  "output-file": file,
}: Arguments["values"]): LanguageId | undefined {
  const isForPerson = format === "pretty" && file === undefined && isatty(1);
  return isForPerson ? languageOfLocale(process.env) : undefined;
}

/** As in POSIX, the first of these variables that is not empty decides. */
export function languageOfLocale({ LC_ALL, LC_MESSAGES, LANG }: NodeJS.ProcessEnv): LanguageId {
  // We write UTF-8, which a terminal in another encoding would garble.
  return /^ja(?:[_-]\w+)?(?:\.utf-?8)?(?:@.*)?$/i.test(LC_ALL || LC_MESSAGES || LANG || "") ? "ja" : "en";
}
