// Why a hook never runs, or runs where it should not.
import type { JsonPath } from "../../../formats/json.ts";
import { violationsOf } from "../../../formats/validator.ts";
import type { Location } from "../../../model/location.ts";
import type { Cure, HookFault } from "../../../model/losses/guards.ts";
import { childOf } from "../../../snapshot/paths.ts";
import type { Snapshot } from "../../../snapshot/snapshot.ts";
import { cureOf, MAX_REPORTED, overriddenKey, placeOf } from "../settings/json-file.ts";
import { mistakeIn } from "../settings/rule-syntax.ts";
import { settingsIn } from "../settings/settings-files.ts";
import { validateHookGroups } from "../shapes.validators.ts";
import { EVENTS_WITHOUT_TOOL, GUARD_EVENTS, HOOK_VARIABLES, OTHER_EVENTS, TOOL_EVENTS } from "../vocabulary.ts";
import { emptyVariables, type Script, scriptsOf } from "./commands.ts";
import { matcherFault, matchesAll } from "./matchers.ts";
import { eventMeantBy, type HookPart, type HookTable, holdsEvents, partsIn } from "./tables.ts";

export interface FoundFault {
  readonly event: string;
  readonly fault: HookFault;
  readonly at: Location;
  /** The event, group or handler that never runs because of it. */
  readonly stops?: JsonPath;
  /** It must hold through the fixes of the hook's other faults, so it is not the event. */
  readonly subject: string;
  readonly cure?: Cure;
  readonly script?: Script;
}

export function hookFaults(snapshot: Snapshot, table: HookTable): FoundFault[] {
  const found: FoundFault[] = [];
  for (const fault of faultsIn(snapshot, table)) if (found.push(fault) === MAX_REPORTED) break;
  return found;
}

function* faultsIn(snapshot: Snapshot, table: HookTable): Generator<FoundFault> {
  yield* lostTables(table);
  for (const key of Object.keys(table.events)) {
    const event = eventMeantBy(key);
    if (event === undefined) continue;
    yield* eventFaults(table, key, event);
    for (const group of partsIn({ at: table.at, fields: table.events }, key)) {
      yield* groupFaults(table, event, group);
      for (const handler of partsIn(group, "hooks")) {
        yield* filterFaults(table, event, group, handler);
        if (handler.fields.type !== "command") continue;
        yield* variableFaults(snapshot, table, event, handler);
        for (const script of scriptsOf(table, handler)) {
          const found = scriptFault(snapshot, table, script);
          if (found)
            yield {
              ...found,
              event,
              at: placeOf(table.file, script.at),
              stops: handler.at,
              subject: script.path,
              script,
            };
        }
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

function* eventFaults({ file, at, events }: HookTable, key: string, event: string): Generator<FoundFault> {
  const [path, groups] = [[...at, key], events[key]];
  const repeated = overriddenKey(file, path);
  if (repeated) yield { event, at: repeated, subject: key, fault: { kind: "repeated-key", key } };
  if (key !== event && holdsEvents({ [event]: groups })) {
    // A malformed guard, once Claude Code sees it, takes the whole file with it.
    const wouldHarm = event in events || (GUARD_EVENTS.includes(event) && !validateHookGroups(groups));
    const cure = wouldHarm ? undefined : cureOf(file, path, event, { isNarrow: true, part: "key" });
    const fault = { kind: "event-spelling", written: key } as const;
    yield { event, at: placeOf(file, path, "key"), stops: path, subject: key, fault, cure };
  }
  if (key !== event || GUARD_EVENTS.includes(event)) return;
  for (const { path: inside, requirement } of violationsOf(validateHookGroups, groups)) {
    const stops = [...path, ...inside.slice(0, inside.length > 2 ? 3 : 1)];
    const fault = { kind: "shape", violation: { path: [key, ...inside], requirement } } as const;
    yield { event, at: placeOf(file, [...path, ...inside]), stops, subject: [key, ...inside].join("."), fault };
  }
}

function* groupFaults(table: HookTable, event: string, group: HookPart): Generator<FoundFault> {
  const { matcher, matchers, if: condition } = group.fields;
  const fault = matcherFault(event, matcher);
  if (fault) {
    const path = [...group.at, "matcher"];
    const { proper, mistake, isWhole } = fault.kind === "dead-matcher" ? fault : ({} as Partial<DeadMatcher>);
    const cure = proper ? cureOf(table.file, path, proper, { isNarrow: mistake !== "removed" }) : undefined;
    yield {
      event,
      at: placeOf(table.file, path),
      stops: isWhole ? group.at : undefined,
      subject: String(matcher),
      fault,
      cure,
    };
  }
  if (TOOL_EVENTS.includes(event)) {
    if (matchesAll(matcher) && ![matchers].flat().every(matchesAll))
      yield atKey(table, event, group, "misplaced-filter", "matchers");
    const isRepeatedInside = partsIn(group, "hooks").every(({ fields }) => fields.if);
    if (condition && !isRepeatedInside) yield atKey(table, event, group, "misplaced-filter", "if");
  }
  yield* falseSwitches(table, event, group);
}

type DeadMatcher = Extract<HookFault, { kind: "dead-matcher" }>;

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

function* variableFaults(
  snapshot: Snapshot,
  table: HookTable,
  event: string,
  handler: HookPart,
): Generator<FoundFault> {
  const set = table.isPlugin ? [] : settingsIn(snapshot, table.home).map(({ meant }) => meant.env);
  const [name] = emptyVariables(table, handler, set);
  if (name === undefined) return;
  const path = [...handler.at, "command"];
  const isDirectory = /_(?:ROOT|DIR)$/.test(name);
  const proper = isDirectory
    ? HOOK_VARIABLES[table.isPlugin && name.includes("PLUGIN") ? "plugin" : "project"]
    : undefined;
  const command = proper && String(handler.fields.command).replace(new RegExp(`\\b${name}\\b`, "g"), proper);
  const cure = command ? cureOf(table.file, path, command, { isNarrow: false }) : undefined;
  yield { event, at: placeOf(table.file, path), subject: name, fault: { kind: "empty-variable", name, proper }, cure };
}

function scriptFault(
  snapshot: Snapshot,
  table: HookTable,
  script: Script,
): Pick<FoundFault, "fault" | "cure"> | undefined {
  const { kind, path } = snapshot.resolve(script.path);
  if (script.isFromProject) {
    // One below .claude is meant to be in the user's project.
    if (kind !== "file" || script.path.startsWith(childOf(table.home, ".claude/"))) return undefined;
    const cure = cureOf(table.file, script.at, script.anchored(), { isNarrow: false });
    return { fault: { kind: "relative-script", script: path, written: script.written }, cure };
  }
  const isMadeLater = (): boolean => /(?:^|\/)(?:node_modules|\.venv|\.git)\//.test(path) || snapshot.isIgnored(path);
  if (kind === "missing" && !isMadeLater()) {
    const isUntracked = snapshot.absence(path) === "untracked";
    return { fault: { kind: "missing-script", script: script.path, outcome: script.outcome, isUntracked } };
  }
  const isForWindows = /\.(?:bat|cmd|exe|ps1)$/i.test(path);
  if (kind !== "file" || !script.isDirect || isForWindows || snapshot.entry(path)?.executable !== false)
    return undefined;
  // Without a first line that names its interpreter, any other script would be run as a shell's.
  const runsOnceExecutable = /\.(?:ba)?sh$/.test(path) || snapshot.read(path)?.content.text.startsWith("#!");
  const cure = { changes: [{ kind: "mode", path, executable: true }], isNarrow: true } as const;
  return { fault: { kind: "script-mode", script: path }, cure: runsOnceExecutable ? cure : undefined };
}
