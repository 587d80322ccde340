// Whether a script gets the input that it tests.

import type { Hook } from "../../loading/hooks/hooks.ts";
import type { HookProtocol } from "../../model/hook-protocol.ts";
import type { Snapshot } from "../../snapshot/snapshot.ts";
import { words } from "../../text/text.ts";
import type { PlacedGuardMistake } from "./mistakes.ts";
import { renamedField } from "./repairs.ts";
import type { Trace } from "./trace.ts";
import { type Conditions, type Input, inputsOf } from "./values.ts";

type Part = keyof HookProtocol["fields"];

/** The names of single arguments, which people look for at the top of the event. */
const ARGUMENT_KEYS = words("command file_path filePath path content new_string");

/** The keys under which people look for each part of a call. A key that is not listed may be new, and is not judged. */
const KEYS: Readonly<Record<Part, readonly string[]>> = {
  name: words("tool_name toolName tool"),
  arguments: [
    ...words("tool_input toolInput toolArgs tool_args input params parameters arguments args"),
    ...ARGUMENT_KEYS,
  ],
  result: words("tool_response toolResponse tool_result toolResult tool_output toolOutput output result response"),
};

/** Whether an input holds the arguments of the tool call, or is meant to. */
export function isOfCall({ source, path: [key] }: Input): boolean {
  return source === "unset" || (source === "event" && (key === undefined || KEYS.arguments.includes(key)));
}

/** Whether it is the event, or the object of the call's arguments. */
export function holdsArguments(input: Input): boolean {
  const [key = "", inner] = input.path;
  return input.source === "event" && isOfCall(input) && inner === undefined && !ARGUMENT_KEYS.includes(key);
}

/** Whether a branch depends on a script argument or on the event's name, and so may be meant for another hook. */
export function dependsOnMode(conditions: Conditions): boolean {
  const isMode = ({ source, path: [key = ""] }: Input): boolean => source === "argument" || /^hook_?event/i.test(key);
  return conditions.some(({ test }) => inputsOf(test).some(isMode));
}

export function inputMistake(
  snapshot: Snapshot,
  hook: Hook,
  protocol: HookProtocol,
  trace: Trace,
): PlacedGuardMistake | undefined {
  const { fields } = protocol;
  if (trace.hasUnreadCode) return undefined;
  const tests = trace.branches.filter((each) => !dependsOnMode(each)).flatMap((each) => each.at(-1)?.test ?? []);
  const reads = [...trace.reads, ...tests.flatMap(({ matched = [] }) => matched)].filter(
    ({ source }) => source === "event",
  );
  if (reads.some(({ path }) => !path.length)) return undefined;

  const parsed = trace.parsed.find(({ path }) => path.join(".") === fields.arguments);
  if (parsed?.at) return { at: parsed.at, mistake: { kind: "parsed-object", written: fields.arguments } };

  /**
   * The first lost input that is matched against a pattern with no other input as a fallback. The tool's name is no
   * fallback.
   */
  const firstTested = (isLost: (input: Input) => boolean): Input | undefined =>
    tests
      .map(({ matched = [] }) => matched.filter((input) => isLost(input) || !KEYS.name.includes(input.path[0] ?? "")))
      .find((inputs) => inputs.length > 0 && inputs.every(isLost))?.[0];
  const isRead = (...keys: string[]): boolean =>
    reads.some(({ path }) => keys.every((key, index) => path[index] === key));

  const parts: Part[] = hook.moment === "PreToolUse" ? ["arguments", "name"] : ["result", "arguments", "name"];
  for (const part of parts) {
    const field = fields[part];
    if (field === undefined || isRead(field)) continue;
    const input = firstTested(({ source, path: [key = ""] }) => source === "event" && KEYS[part].includes(key));
    const [written = ""] = input?.path ?? [];
    if (!input?.at) continue;
    const isArgument = ARGUMENT_KEYS.includes(written);
    const proper = isArgument ? `${field}.${written}` : field;
    const fix = isArgument || written === "tool" ? undefined : renamedField(snapshot, input.at, written, proper);
    return { at: input.at, fix, mistake: { kind: "unsent-field", written, proper } };
  }

  const unset = reads.length || trace.namesStdin ? undefined : firstTested(({ source }) => source === "unset");
  if (unset?.at)
    return { at: unset.at, mistake: { kind: "unset-input", written: unset.path.join(""), proper: fields.arguments } };

  for (const [key, instead] of matchesOwnToolsOnly(hook) ? Object.entries(protocol.absentArguments ?? {}) : []) {
    const written = `${fields.arguments}.${key}`;
    const input = firstTested(({ path }) => path.join(".") === written);
    const readsOther =
      isRead(fields.arguments, instead) ||
      tests.some(({ matched }) => matched?.some(({ path }) => path.join() === fields.arguments));
    if (input?.at && !readsOther)
      return { at: input.at, mistake: { kind: "unsent-field", written, proper: `${fields.arguments}.${instead}` } };
  }
  return undefined;
}

/** Whether the hook matches only built-in tools, whose arguments we know. An MCP server's tool may have any argument. */
function matchesOwnToolsOnly({ matcher, dialect, event }: Hook): boolean {
  const own = Object.values(dialect.events[event]?.tools?.jobs ?? {}).flat();
  return matcher !== undefined && !/mcp|[.*]/.test(matcher) && own.some((name) => matcher.includes(name));
}
