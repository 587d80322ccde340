// The known mistakes in `Tool` and `Tool(specifier)`, the form of permission rules and of a hook's `if`.
import type { RuleMistake } from "../../../model/losses/guards.ts";
import { properCase } from "../subagents/tools.ts";
import { BASH_PARAMETERS, TASK_RUNNERS } from "../vocabulary.ts";

const MAX_RULE_LENGTH = 1000;
const MAX_CORRECTIONS = 5;
const MAX_PROPER_RULES = 30;

export interface FoundRuleMistake {
  readonly mistake: RuleMistake;
  /** The rules that do what it means. */
  readonly proper?: readonly string[];
}

export type MistakeFinder = (rule: string) => FoundRuleMistake | undefined;

export function partsOfRule(rule: string): { tool: string; specifier?: string } {
  const [, tool = rule, specifier] = /^([\w*-]+)\((.*)\)$/s.exec(rule) ?? [];
  return { tool, specifier };
}

/** The first mistake, and the rules that are left once every mistake is corrected. */
export function mistakeIn(rule: string, ...finders: MistakeFinder[]): FoundRuleMistake | undefined {
  const first = (text: string): FoundRuleMistake | undefined =>
    [formMistake, pathMistake, commandMistake, ...finders].reduce<FoundRuleMistake | undefined>(
      (found, find) => found ?? find(text),
      undefined,
    );
  const found = rule.length > MAX_RULE_LENGTH ? undefined : first(rule);
  let proper = found?.proper;
  for (let round = 0; proper && round < MAX_CORRECTIONS && proper.length <= MAX_PROPER_RULES; round++) {
    const next = proper.map(first);
    if (!next.some(Boolean)) return found && { mistake: found.mistake, proper: [...new Set(proper)] };
    proper = next.some((each) => each && !each.proper)
      ? undefined
      : proper.flatMap((text, index) => next[index]?.proper ?? text);
  }
  return found && { mistake: found.mistake };
}

function meaning(mistake: RuleMistake, ...proper: string[]): FoundRuleMistake {
  return { mistake, proper };
}

function formMistake(rule: string): FoundRuleMistake | undefined {
  if (rule.trim() !== rule) return rule.trim() ? meaning("padding", rule.trim()) : undefined;
  const [, name = "", tail = ""] = /^([A-Za-z]+)(?![\w*-])(.*)$/s.exec(rule) ?? [];
  const tool = properCase(name);
  if (tool === undefined) {
    const isName = /^(?:[\w*-]+(?:\(|$)|mcp__|$)/.test(rule);
    const isCommand = /^[\w./-]+(?: |:\*$)/.test(rule) && !rule.includes("(");
    // Without a space, a slash or a dot it may be a form that we do not know. With `//` or `#` it is a comment.
    if (isName || /^(?:\/\/\s|#)/.test(rule) || !(isCommand || /^[\w./~*-]+$/.test(rule))) return undefined;
    return { mistake: "no-tool", proper: isCommand ? [`Bash(${rule})`] : undefined };
  }

  if (/^\w+(?:\([^()]*\))?(?:(?:\s*[,|]+\s*|(?<=\))\s+(?=\w+\())\w+(?:\([^()]*\))?)+$/.test(rule)) {
    const rules = rule.match(/\w+(?:\([^()]*\))?/g) ?? [];
    // In `Edit|Write(path)` the one specifier is meant for all.
    const shared =
      rule.indexOf("(") === rule.lastIndexOf("(") && rule.includes("|") ? /\(.*\)$/s.exec(rule)?.[0] : undefined;
    return meaning("several", ...rules.map((each) => (shared && !each.includes("(") ? each + shared : each)));
  }
  if (tail === "" || /^\(.+\)$/s.test(tail)) return name === tool ? undefined : meaning("letter-case", tool + tail);
  const inside = /^\s*[(（](.*?)[)）]?$/s.exec(tail)?.[1] ?? /^:(.*)$/s.exec(tail)?.[1];
  // After a closing bracket, there is no telling what the rest means.
  if (inside === undefined || inside.includes(")")) return { mistake: tail.startsWith("(") ? "brackets" : "no-tool" };
  // Empty brackets may be waiting for a pattern. The bare tool would allow everything.
  if (!inside.trim()) return { mistake: "brackets" };
  return meaning("brackets", inside.trim() === "*" ? tool : `${tool}(${inside.trim()})`);
}

/** A path is a pattern as in a .gitignore file. */
function pathMistake(rule: string): FoundRuleMistake | undefined {
  const { tool, specifier: path } = partsOfRule(rule);
  if (path === undefined || !["Read", "Edit", "Write"].includes(tool)) return undefined;
  const as = (mistake: RuleMistake, ...paths: string[]): FoundRuleMistake =>
    meaning(mistake, ...paths.map((each) => `${tool}(${each})`));
  if (/^\s+\S/.test(path)) return as("padding", path.trim());
  if (/^(["'])[^"']+\1$/.test(path)) return as("quotes", path.slice(1, -1));
  if (path.startsWith("file_path:")) return as("parameter", path.slice("file_path:".length));
  const [variable, name] = /^\$\{?(CLAUDE_PROJECT_DIR|HOME)\}?\//.exec(path) ?? [];
  if (variable) return as("variable", `${name === "HOME" ? "~" : ""}/${path.slice(variable.length)}`);
  // With a drive it is for Windows, where nothing was recorded.
  if (/[\p{L}\p{N}_.*]\\[\p{L}\p{N}_*]/u.test(path) && !/^\/*[A-Za-z][:/]/.test(path))
    return as("backslashes", path.replaceAll("\\", "/"));
  const [, before, choices, after] = /^(.*?)\{([^{}]*,[^{}]*)\}(.*)$/s.exec(path) ?? [];
  if (choices) return as("braces", ...choices.split(",").map((choice) => `${before}${choice.trim()}${after}`));
  if (/, |\|/.test(path)) return as("several", ...path.split(/\s*[,|]\s*/));
  return path.endsWith(":*")
    ? as("prefix-on-path", path.slice(0, -2) + (path.endsWith("/:*") ? "**" : "*"))
    : undefined;
}

/** A command is exact, or has `*` as a wildcard, or ends in `:*` and is otherwise taken literally. */
function commandMistake(rule: string): FoundRuleMistake | undefined {
  const { tool, specifier: command } = partsOfRule(rule);
  if (command === undefined || tool !== "Bash") return undefined;
  const as = (mistake: RuleMistake, proper: string): FoundRuleMistake => meaning(mistake, `Bash(${proper})`);
  const [, program = "", argument] = /^([a-z][\w-]+):(?!\*|\/\/)(.+)$/s.exec(command) ?? [];
  if (program === "command" && argument) return as("parameter", argument);
  if (argument && !BASH_PARAMETERS.includes(program)) return as("colon-for-space", `${program} ${argument}`);
  if (/^\^\w/.test(command)) return { mistake: "regex" };
  if (/\S :\*$/.test(command)) return as("prefix-after-space", command.replace(/ :\*$/, ":*"));
  if (command.endsWith(":*") && holdsWildcard(command.slice(0, -2)))
    return as(
      "prefix-with-star",
      command.replace(/\*?:\*$/, (end) => (end.length > 2 ? "*" : " *")),
    );
  // `npm run test:* --watch` and `curl localhost:*/health` have a colon of their own.
  const [, head = "", rest] = /^([\w -]*\w) ?:\* (.+)$/s.exec(command) ?? [];
  const takesTaskNames = head.includes(" ") && TASK_RUNNERS.some((runner) => head.startsWith(`${runner} `));
  return rest && !takesTaskNames ? as("prefix-not-last", `${head} * ${rest}`) : undefined;
}

/** A star in quotes, or in a last argument such as `*.log` or `/*`, may be one that is really typed. */
function holdsWildcard(prefix: string): boolean {
  return !/["'$]/.test(prefix) && prefix.replace(/ (?:\S*\/)?\*(?:\.\w+)?$/, "").includes("*");
}

/**
 * The commands that a rule with a wildcard joins, as in `curl * | sh`. Only a rule without one is held against a whole
 * line. None where the operator may be part of an argument: with quotes, escapes or brackets, or as in `a|b`.
 */
export function joinedCommands(rule: string): string[] {
  const { tool, specifier = "" } = partsOfRule(rule);
  const line = specifier.replace(/:\*$/, "");
  if (tool !== "Bash" || !line.includes("*") || /["'`\\(){}]|\w\|\w/.test(line)) return [];
  const commands = line.split(/\|\|?|&&|;/).map((command) => command.trim());
  return commands.length > 1 && commands.every(Boolean) ? commands : [];
}
