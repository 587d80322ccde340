// A matcher of plain words is a list of exact names. Any other is a regular expression, tried on the name alone.
import type { HookFault, MatcherMistake } from "../../../model/losses/guards.ts";
import { KNOWN_TOOLS, properCase } from "../subagents/tools.ts";
import { EVENTS_WITHOUT_MATCHER, REMOVED_TOOLS, SESSION_SOURCES, TOOL_EVENTS } from "../vocabulary.ts";

const MAX_MATCHER_LENGTH = 2000;

export function matchesAll(matcher: unknown): boolean {
  return matcher === undefined || matcher === "" || matcher === "*" || matcher === ".*";
}

export function matcherFault(event: string, matcher: unknown): HookFault | undefined {
  if (typeof matcher !== "string" || matchesAll(matcher) || matcher.length > MAX_MATCHER_LENGTH) return undefined;
  if (EVENTS_WITHOUT_MATCHER.includes(event)) return { kind: "unused-matcher" };
  const isAboutTools = TOOL_EVENTS.includes(event);
  if (!isAboutTools && event !== "SessionStart") return undefined;
  // `^(a|b)$` says the same as the list `a|b`.
  const list = /^[\w\s|,-]+$/.test(matcher) ? matcher : /^\^(?:\(([\w|]+)\)|(\w+))\$$/.exec(matcher)?.slice(1).join("");
  if (list === undefined) return regexFault(matcher);
  const names = list.split(/[|,]/).flatMap((name) => name.trim() || []);
  return isAboutTools ? toolListFault(matcher, names) : sourceListFault(matcher, names);
}

function dead(mistake: MatcherMistake, parts: string[], all: string[], proper?: string): HookFault {
  return { kind: "dead-matcher", mistake, written: parts.join("|"), isWhole: parts.length === all.length, proper };
}

/** A name beside its own proper spelling is there for another agent. */
function letterCaseFault(
  matcher: string,
  names: string[],
  properOf: (name: string) => string | undefined,
): HookFault | undefined {
  const miscased = names.filter((name) => !names.includes(properOf(name) ?? name));
  const proper = matcher.replace(/[\w-]+/g, (word) => (miscased.includes(word) && properOf(word)) || word);
  return miscased.length ? dead("letter-case", miscased, names, proper) : undefined;
}

function toolListFault(matcher: string, names: string[]): HookFault | undefined {
  const spaced = names.filter((name) => /\s/.test(name));
  if (spaced.length) {
    const areTools = spaced.every((name) => name.split(/\s+/).every(properCase));
    const joined = names.flatMap((name) => name.split(/\s+/)).map((name) => properCase(name) ?? name);
    return areTools ? dead("spaces", spaced, names, joined.join("|")) : dead("no-name", spaced, names);
  }
  if (names.length && names.every((name) => REMOVED_TOOLS.has(name))) {
    const successors = names.flatMap((name) => REMOVED_TOOLS.get(name) ?? []);
    return dead("removed", names, names, successors.join("|") || undefined);
  }
  return letterCaseFault(matcher, names, (name) =>
    [properCase(name)].find((tool) => tool && KNOWN_TOOLS.includes(tool)),
  );
}

function sourceListFault(matcher: string, names: string[]): HookFault | undefined {
  if (names.length && names.every((name) => KNOWN_TOOLS.includes(name))) return dead("tool-name", names, names);
  return letterCaseFault(matcher, names, (name) => SESSION_SOURCES.find((source) => source === name.toLowerCase()));
}

/** The expression is never run: only its form is judged. */
function regexFault(matcher: string): HookFault | undefined {
  const choices = choicesOf(matcher);
  const rules = choices.filter((choice) => {
    const tool = toolOfRule(choice);
    return tool !== undefined && !choices.includes(tool);
  });
  if (!isValid(matcher)) return dead(rules.length ? "rule" : "invalid", [matcher], [matcher]);
  if (choices.includes("")) return { kind: "open-matcher" };
  if (rules.length) return dead("rule", rules, choices);
  return choices.every(needsOtherCharacter) ? dead("no-name", choices, choices) : undefined;
}

function isValid(source: string): boolean {
  try {
    return Boolean(new RegExp(source));
  } catch {
    return false;
  }
}

/** Split at each `|` that stands in no brackets. */
function choicesOf(source: string): string[] {
  const choices = [""];
  let depth = 0;
  for (const [token] of source.matchAll(/\\.|\[[^\]]*\]|./gs)) {
    depth += Number(token === "(") - Number(token === ")");
    choices.push(token === "|" && depth === 0 ? "" : choices.pop() + token);
  }
  return choices;
}

/** `Bash(git:*)` is a permission rule. `Task(Create|Get)` and `Bash(.*)` are expressions that match a name. */
function toolOfRule(choice: string): string | undefined {
  const [, tool = "", inside = ""] = /^(\w+)\((.+)\)$/s.exec(choice) ?? [];
  const continuesName = /^(?:\.[*+?]|[A-Z[\\?|])|\|$/.test(inside) && !needsOtherCharacter(inside);
  return (KNOWN_TOOLS.includes(tool) || REMOVED_TOOLS.has(tool)) && !continuesName ? tool : undefined;
}

/** Whether it asks for a character that no name holds. */
function needsOtherCharacter(choice: string): boolean {
  const outside = choice.replace(/\[[^\]]*\]|\([^()]*\)/g, "x");
  return !/[(|]/.test(outside) && /(?:[ "':=/\u0080-\uFFFF]|\\\.)(?![*?{])/.test(outside);
}
