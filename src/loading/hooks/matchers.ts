// Finds matchers that match nothing, or everything. A matcher is tested only against a name: a tool's, or a word such as
// "startup".

import { rewritten } from "../../edits/config.ts";
import type { ConfigObject } from "../../model/config-file.ts";
import type { HookEvent, HookTools, PlacedHookMistake, ToolJob } from "../../model/hooks.ts";
import type { HookMistake, MatcherMistake } from "../../model/losses/guards.ts";
import { editing, placeOf } from "../config-file.ts";
import { foreignReaderOf } from "../foreign-readers.ts";
import { eventSpeltAs, type HookAgent, type HookContext, hasEvent } from "./blocks.ts";

const MAX_MATCHER_LENGTH = 2000;

type Dead = Omit<Extract<HookMistake, { kind: "dead-matcher" }>, "matcher" | "example" | "takesIf">;

export function matchesAll(matcher: unknown): boolean {
  return matcher === undefined || matcher === "" || matcher === "*" || matcher === ".*";
}

export function* matcherMistakes(
  context: HookContext,
  event: string,
  groups: readonly ConfigObject[],
): Generator<PlacedHookMistake> {
  const { file, owner } = context.block;
  // In a subagent, Stop stands for SubagentStop, which has a matcher.
  if (owner === "subagent" && event === "Stop") return;
  const named = new Set(groups.flatMap(({ fields }) => namesIn(fields.matcher)));
  const about = context.dialect.events[event] ?? {};
  for (const { at, fields } of groups) {
    const { matcher } = fields;
    if (typeof matcher !== "string" || matchesAll(matcher) || matcher.length > MAX_MATCHER_LENGTH) continue;
    const mistake = mistakeIn(context, about, matcher);
    if (!mistake) continue;
    const path = [...at, "matcher"];
    if (mistake.kind !== "dead-matcher") {
      yield { at: placeOf(file, path), subject: matcher, mistake };
      continue;
    }
    const { why, proper, isWhole } = mistake;
    const isOtherName = why === "removed" || why === "other-name";
    // If another group already matches the right name, this one is there for other versions or agents.
    if (isOtherName && proper && namesIn(proper).every((name) => named.has(name))) continue;
    const isForm = why === "letter-case" || why === "spaces" || why === "commas";
    const fix = proper ? editing(file, rewritten(file, path, proper), isForm ? "same-meaning" : undefined) : undefined;
    yield { at: placeOf(file, path), subject: matcher, mistake, stops: isWhole ? at : undefined, fix };
  }
}

function namesIn(matcher: unknown): string[] {
  return typeof matcher === "string" ? matcher.split(/\W+/) : [];
}

function toolsOf({ jobs, others = [] }: HookTools): string[] {
  return [...Object.values(jobs).flat(), ...others];
}

function everyToolTable(agents: readonly Pick<HookAgent, "dialect">[]): HookTools[] {
  return [
    ...new Set(agents.flatMap(({ dialect }) => Object.values(dialect.events).flatMap(({ tools }) => tools ?? []))),
  ];
}

function mistakeIn(context: HookContext, event: HookEvent, matcher: string): HookMistake | undefined {
  const { tools, sources, ignoresMatcher, takesOneSource } = event;
  if (ignoresMatcher) return { kind: "unused-matcher" };
  if (!tools && !sources) return undefined;
  const [usual] = everyToolTable([context]);
  const { edit = [], write = [] } = (tools ?? usual)?.jobs ?? {};
  const example = [...new Set([edit[0], write[0]])].join("|");
  // `^(a|b)$` says the same as the list `a|b`.
  const list = /^[\w\s|,-]+$/.test(matcher) ? matcher : /^\^(?:\(([\w|]+)\)|(\w+))\$$/.exec(matcher)?.slice(1).join("");
  const names = list?.split(/[|,]/).flatMap((name) => name.trim() || []);
  let found: Dead | "open" | undefined;
  if (takesOneSource && /[|,]/.test(matcher)) found = dead("several", [matcher], [matcher]);
  else if (!names) found = regexMistake(matcher, everyToolTable([context, ...context.others]), tools ?? usual);
  else if (!tools) found = sourceListMistake(context, matcher, names, sources ?? []);
  else if (!tools.takesCommas && /[,\s]/.test(matcher.trim()))
    found = separatorMistake(matcher.includes(",") ? "commas" : "spaces", names, names, tools);
  else found = toolListMistake(context, matcher, names, tools);
  if (found === "open") return { kind: "open-matcher", example };
  return found && { ...found, matcher, example, takesIf: context.dialect.takesIf ?? false };
}

function dead(why: MatcherMistake, parts: string[], all: string[], proper?: string): Dead {
  return { kind: "dead-matcher", why, written: parts.join("|"), isWhole: parts.length === all.length, proper };
}

function inProperCase(name: string, known: readonly string[]): string | undefined {
  return known.includes(name) ? name : known.find((each) => each.toLowerCase() === name.toLowerCase());
}

/** Replaces names in a matcher. `keepsOld` keeps the old names too, for a file that another program also reads. */
function renamed(matcher: string, properOf: ReadonlyMap<string, readonly string[]>, keepsOld: boolean): string {
  const written = new Set(namesIn(matcher));
  const rename = (name: string): string => {
    const proper = properOf.get(name)?.filter((each) => !written.has(each));
    for (const each of proper ?? []) written.add(each);
    return proper ? [...(keepsOld ? [name] : []), ...proper].join("|") : name;
  };
  const [, head = "", list = "", tail = ""] = /^(\^?\(?)(.*?)(\)?\$?)$/s.exec(matcher) ?? [];
  const names = list
    .replace(/[\w-]+/g, rename)
    .split("|")
    .filter(Boolean);
  return head === "^" && names.length > 1 ? `^(${names.join("|")})$` : head + names.join("|") + tail;
}

function separatorMistake(why: "spaces" | "commas", parts: string[], names: string[], tools: HookTools): Dead {
  const known = [...toolsOf(tools), ...(tools.removed?.keys() ?? [])];
  const split = (name: string): string[] => name.split(/\s+/);
  if (!parts.flatMap(split).every((name) => inProperCase(name, known))) return dead("no-name", parts, names);
  const joined = names.flatMap(split).map((name) => inProperCase(name, known) ?? name);
  return dead(why, parts, names, joined.join("|"));
}

function toolListMistake(context: HookContext, matcher: string, names: string[], tools: HookTools): Dead | undefined {
  const { snapshot, block, others, otherReaders } = context;
  const spaced = names.filter((name) => /\s/.test(name));
  if (spaced.length) return separatorMistake("spaces", spaced, names, tools);
  if (names.length && names.every((name) => tools.removed?.has(name))) {
    const successors = names.flatMap((name) => tools.removed?.get(name) ?? []);
    return dead("removed", names, names, successors.join("|") || undefined);
  }

  const known = toolsOf(tools);
  const isPart = tools.matching === "part" && !matcher.startsWith("^");
  const matches = (name: string, tool: string): boolean => (isPart ? tool.includes(name) : tool === name);
  const unknown = names.filter((name) => !known.some((tool) => matches(name, tool)));
  const readersTools = everyToolTable(otherReaders).flatMap(toolsOf);
  const tables = [tools.hidden ?? {}, ...everyToolTable(others).map(({ jobs }) => jobs)];
  const properOf = new Map<string, string[]>();
  for (const name of unknown) {
    const cased = inProperCase(name, known);
    const jobs = (Object.keys(tools.jobs) as ToolJob[]).filter(
      (job) => !readersTools.includes(name) && tables.some((table) => table[job]?.includes(name)),
    );
    const choices = cased ? [[cased]] : jobs.map((job) => tools.jobs[job] ?? []);
    // If the matcher also has this agent's name for the tool, the unknown name is there for another agent.
    const isCovered = choices.flat().some((tool) => names.some((other) => matches(other, tool)));
    if (choices.length && !isCovered)
      properOf.set(
        name,
        choices.flatMap(([first]) => first ?? []),
      );
  }
  if (properOf.size) {
    const isShared = foreignReaderOf(snapshot, block.file.path) !== undefined || holdsOthersEvent(context);
    const proper = renamed(matcher, properOf, isShared || unknown.some((name) => block.mayNameGuestTool?.(name)));
    const parts = [...properOf.keys()];
    const foreign = parts.filter((name) => !inProperCase(name, known));
    if (!foreign.length) return dead("letter-case", parts, names, proper);
    const owners = others.filter((other) => {
      const [usual] = everyToolTable([other]);
      return usual && foreign.every((name) => toolsOf(usual).includes(name));
    });
    return { ...dead("other-name", parts, names, proper), owners: owners.map(({ name }) => name) };
  }

  // No tool is called just `mcp__github`: it needs `__.*`. That makes the whole list a regular expression, so it is
  // anchored.
  const servers = tools.prefixesServers ? names.filter((name) => /^mcp__(?!.*__.)./.test(name)) : [];
  const patterns = names.map((name) => (servers.includes(name) ? `${name.replace(/__$/, "")}__.*` : name));
  if (!servers.length) return undefined;
  return dead("server-only", servers, names, names.length > 1 ? `^(${patterns.join("|")})$` : patterns[0]);
}

/** Whether the file has an event that only another agent knows, which shows that the other agent reads the file too. */
function holdsOthersEvent({ block, dialect, others }: HookContext): boolean {
  const keys = Object.keys(block.events).filter((key) => !eventSpeltAs(dialect, key));
  return keys.some((key) => others.some((other) => hasEvent(other.dialect, key)));
}

function sourceListMistake(
  context: HookContext,
  matcher: string,
  names: string[],
  sources: readonly string[],
): Dead | undefined {
  const tools = everyToolTable([context]).flatMap(toolsOf);
  if (names.length && names.every((name) => tools.includes(name))) return dead("tool-name", names, names);
  const miscased = names.filter((name) => !names.includes(inProperCase(name, sources) ?? name));
  const proper = renamed(matcher, new Map(miscased.map((name) => [name, [name.toLowerCase()]])), false);
  return miscased.length ? dead("letter-case", miscased, names, proper) : undefined;
}

/** The expression is never run: only its form is judged. */
function regexMistake(
  matcher: string,
  tables: readonly HookTools[],
  own: HookTools | undefined,
): Dead | "open" | undefined {
  const tools = tables.flatMap((table) => [...toolsOf(table), ...(table.removed?.keys() ?? [])]);
  const choices = choicesOf(matcher);
  const rules = choices.filter((choice) => {
    const tool = toolOfRule(choice, tools);
    return tool !== undefined && !choices.includes(tool);
  });
  // Other engines have flags such as `(?i)`.
  if (!own?.hasJsRegex && /\(\?[A-Za-z]/.test(matcher)) return undefined;
  if (!isValid(matcher)) return dead(rules.length ? "rule" : "invalid", [matcher], [matcher]);
  if (choices.includes("")) return own?.matching === "whole" ? undefined : "open";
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
function toolOfRule(choice: string, tools: readonly string[]): string | undefined {
  const [, tool = "", inside = ""] = /^(\w+)\((.+)\)$/s.exec(choice) ?? [];
  const continuesName = /^(?:\.[*+?]|[A-Z[\\?|])|\|$/.test(inside) && !needsOtherCharacter(inside);
  return tools.includes(tool) && !continuesName ? tool : undefined;
}

/** Whether it asks for a character that no name holds. */
function needsOtherCharacter(choice: string): boolean {
  const outside = choice.replace(/\[[^\]]*\]|\([^()]*\)/g, "x");
  return !/[(|]/.test(outside) && /(?:[ "':=/\u0080-\uFFFF]|\\\.)(?![*?{])/.test(outside);
}
