import type { HookFault } from "../../../model/losses/guards.ts";
import type { Snapshot } from "../../../snapshot/snapshot.ts";
import { violationsOf } from "../../../text/validator.ts";
import { valueAt } from "../../../text/values.ts";
import { cureOf, firstFaults, overriddenKey, placeOf } from "../settings/json-file.ts";
import { mistakeIn } from "../settings/rule-syntax.ts";
import { validateHookGroups } from "../shapes.validators.ts";
import { EVENTS_WITHOUT_TOOL, GUARD_EVENTS, OTHER_EVENTS, TOOL_EVENTS } from "../vocabulary.ts";
import { commandFaults } from "./command-faults.ts";
import { matcherFault, matchesAll } from "./matchers.ts";
import type { Script } from "./scripts.ts";
import { eventMeantBy, type FoundFault, type HookPart, type HookTable, holdsEvents, partsIn } from "./tables.ts";

type Found = FoundFault & { readonly script?: Script };

export function hookFaults(snapshot: Snapshot, table: HookTable): Found[] {
  return firstFaults(faultsIn(snapshot, table));
}

function* faultsIn(snapshot: Snapshot, table: HookTable): Generator<Found> {
  yield* lostTables(table);
  for (const key of Object.keys(table.events)) {
    const event = eventMeantBy(key);
    if (event === undefined) continue;
    yield* eventFaults(table, key, event);
    const groups = partsIn({ at: table.at, fields: table.events }, key);
    const named = new Set(groups.flatMap(({ fields }) => namesIn(fields.matcher)));
    for (const group of groups) {
      yield* matcherFaults(table, event, group, named);
      yield* groupFaults(table, event, group);
      for (const handler of partsIn(group, "hooks")) {
        yield* filterFaults(table, event, group, handler);
        for (const found of commandFaults(snapshot, table, handler)) yield { ...found, event };
      }
    }
  }
}

function* lostTables({ file, at, isPlugin }: HookTable): Generator<FoundFault> {
  const repeated = at.length === 1 && overriddenKey(file, at);
  if (repeated) yield { event: "", at: repeated, subject: "hooks", fault: { kind: "repeated-key", key: "hooks" } };
  // A guard's event there drops the whole file, which is another rule's to say.
  for (const event of isPlugin ? [] : OTHER_EVENTS.filter((name) => holdsEvents({ [name]: file.meant[name] })))
    yield { event, at: placeOf(file, [event], "key"), subject: event, fault: { kind: "outside-hooks" } };
}

function* eventFaults({ file, at, events, owner }: HookTable, key: string, event: string): Generator<FoundFault> {
  const [path, groups, inSkill] = [[...at, key], events[key], owner === "skill"];
  const repeated = key === event && overriddenKey(file, path);
  if (repeated) yield { event, at: repeated, subject: key, fault: { kind: "repeated-key", key } };
  if (key !== event && holdsEvents({ [event]: groups })) {
    // A malformed guard, once Claude Code sees it, takes the whole file with it. In a skill, any hook takes the others.
    const wouldDrop = (inSkill || GUARD_EVENTS.includes(event)) && !validateHookGroups(groups);
    // Of a repeated key only the last counts, so one spelling alone can be corrected.
    const isTaken = event in events || Object.keys(events).find((other) => eventMeantBy(other) === event) !== key;
    const cure = wouldDrop || isTaken ? undefined : cureOf(file, path, event, { isNarrow: true, part: "key" });
    const fault = { kind: "event-spelling", written: key } as const;
    yield { event, at: placeOf(file, path, "key"), stops: path, subject: key, fault, cure };
  }
  if (key !== event || (GUARD_EVENTS.includes(event) && !inSkill)) return;
  for (const { path: inside, requirement } of violationsOf(validateHookGroups, groups)) {
    // A type that we do not know may be a new one, unless the handler is plainly a command.
    const isTypeUnknown = inside.at(-1) === "type" && requirement.kind === "one-of";
    if (isTypeUnknown && valueAt(groups, [...inside.slice(0, -1), "command"]) === undefined) continue;
    const stops = [...path, ...inside.slice(0, inside.length > 2 ? 3 : 1)];
    const fault = { kind: "shape", violation: { path: [key, ...inside], requirement } } as const;
    yield { event, at: placeOf(file, [...path, ...inside]), stops, subject: [key, ...inside].join("."), fault };
  }
}

/** `named` are the names in the matchers of all the event's groups. */
function matcherFaults(
  { file, owner }: HookTable,
  event: string,
  group: HookPart,
  named: ReadonlySet<string>,
): FoundFault[] {
  const { matcher } = group.fields;
  const fault = matcherFault(event, matcher);
  // In a subagent, Stop stands for SubagentStop, which has a matcher.
  if (!fault || (owner === "subagent" && event === "Stop")) return [];
  const path = [...group.at, "matcher"];
  const found = { event, subject: String(matcher), fault };
  if (fault.kind !== "dead-matcher") return [{ ...found, at: placeOf(file, path) }];
  const { mistake, proper, isWhole } = fault;
  // Beside a group for its successor, one for a removed tool is there for older versions.
  if (mistake === "removed" && proper && namesIn(proper).every((name) => named.has(name))) return [];
  const cure = proper ? cureOf(file, path, proper, { isNarrow: mistake !== "removed" }) : undefined;
  return [{ ...found, at: placeOf(file, path), stops: isWhole ? group.at : undefined, cure }];
}

function namesIn(matcher: unknown): string[] {
  return typeof matcher === "string" ? matcher.split(/\W+/) : [];
}

function* groupFaults(table: HookTable, event: string, group: HookPart): Generator<FoundFault> {
  const { matcher, matchers, if: condition } = group.fields;
  if (TOOL_EVENTS.includes(event)) {
    if (matchesAll(matcher) && ![matchers].flat().every(matchesAll))
      yield atKey(table, event, group, "misplaced-filter", "matchers");
    const isRepeatedInside = partsIn(group, "hooks").every(({ fields }) => fields.if);
    if (condition && !isRepeatedInside) yield atKey(table, event, group, "misplaced-filter", "if");
  }
  yield* falseSwitches(table, event, group);
}

function* filterFaults(table: HookTable, event: string, group: HookPart, handler: HookPart): Generator<FoundFault> {
  const { matcher, if: condition } = handler.fields;
  const isAboutTools = TOOL_EVENTS.includes(event);
  if (isAboutTools && !matchesAll(matcher) && matcher !== group.fields.matcher)
    yield atKey(table, event, handler, "misplaced-filter", "matcher");
  yield* falseSwitches(table, event, handler);

  if (typeof condition !== "string" || !condition) return;
  const path = [...handler.at, "if"];
  const found = isAboutTools ? mistakeIn(condition) : undefined;
  const fault: HookFault | undefined = EVENTS_WITHOUT_TOOL.includes(event)
    ? { kind: "condition-without-tool" }
    : found && { kind: "dead-condition", ...found };
  const proper = found?.proper?.length === 1 ? found.proper[0] : undefined;
  const cure = proper
    ? cureOf(table.file, path, proper, { isNarrow: proper.toLowerCase() === condition.toLowerCase() })
    : undefined;
  if (fault) yield { event, at: placeOf(table.file, path), stops: handler.at, subject: condition, fault, cure };
}

function* falseSwitches(table: HookTable, event: string, part: HookPart): Generator<FoundFault> {
  if (part.fields.enabled === false) yield atKey(table, event, part, "false-switch", "enabled");
  if (part.fields.disabled === true) yield atKey(table, event, part, "false-switch", "disabled");
}

function atKey(
  { file }: HookTable,
  event: string,
  { at }: HookPart,
  kind: "misplaced-filter" | "false-switch",
  key: string,
): FoundFault {
  return { event, at: placeOf(file, [...at, key], "key"), subject: key, fault: { kind, key } };
}
