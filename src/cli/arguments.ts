import { isatty } from "node:tty";
import { parseArgs } from "node:util";
import type { Severity } from "../engine/rule.ts";
import { LintInstructionsError, messageOf } from "../errors.ts";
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
  if (stray && command !== "lint") throw usageError(`${command} takes no --${stray}`);
  if (stray) {
    const [owner] = Object.entries<string[]>(COMMANDS).find(([, options]) => options.includes(stray)) ?? [];
    throw usageError(`--${stray} is an option of "lint-instructions ${owner}"`);
  }
  if (operands.length > MAX_OPERANDS[command]) throw usageError(`${command} does not expect "${operands.at(-1)}"`);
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
    const unknown = /^Unknown option '(-+)(.*?)'/.exec(messageOf(thrown));
    if (!unknown) throw usageError(messageOf(thrown).split(/\.?\n|\.$/, 1)[0] as string);
    const { nearest } = await import("../text/fuzzy.ts");
    const meant = nearest(unknown[2] as string, Object.keys(OPTIONS), unknown[1] === "-" ? 0 : 3);
    throw usageError(`There is no option ${unknown[1]}${unknown[2]}${meant ? ` (did you mean --${meant}?)` : ""}`);
  }
}

export function usageError(cause: string): LintInstructionsError {
  return new LintInstructionsError(`${cause}. See lint-instructions --help.`);
}

export function oneOf<Choice extends string>(option: string, value: string, choices: readonly Choice[]): Choice {
  if (choices.includes(value as Choice)) return value as Choice;
  throw usageError(`--${option} must be one of ${choices.join(", ")}, not "${value}"`);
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
  if (name === undefined || severity === undefined) throw usageError(`--rule takes name=severity, not "${text}"`);
  return [name, NUMBERED_SEVERITIES[Number(severity)] ?? (severity as Severity)];
}

/** Only a person at a terminal gets the locale's language: a script or a CI log reads the same on every machine. */
export function languageOptions({ values }: Arguments): Pick<CommonOptions, "lang" | "defaultLang"> {
  const { lang, format = "pretty" } = values;
  const isForPerson = format === "pretty" && values["output-file"] === undefined && isatty(1);
  return {
    lang: lang === undefined ? undefined : oneOf("lang", lang, LANGUAGE_IDS),
    defaultLang: isForPerson ? languageOfLocale(process.env) : undefined,
  };
}

/** As in POSIX, the first of these variables that is not empty decides. */
export function languageOfLocale({ LC_ALL, LC_MESSAGES, LANG }: NodeJS.ProcessEnv): LanguageId {
  // We write UTF-8, which a terminal in another encoding would garble.
  return /^ja(?:[_-]\w+)?(?:\.utf-?8)?(?:@.*)?$/i.test(LC_ALL || LC_MESSAGES || LANG || "") ? "ja" : "en";
}
