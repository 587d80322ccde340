// Why a hook never runs, or runs where it is not meant to: from its file, through its event, down to its command.

import { removed, rewritten, wrappedIn } from "../../edits/config.ts";
import { insert } from "../../edits/fixes.ts";
import type { ConfigFile, ConfigObject } from "../../model/config-file.ts";
import type { PlacedHookMistake } from "../../model/hooks.ts";
import type { Project } from "../../model/project.ts";
import type { Fix } from "../../model/report.ts";
import type { JsonPath } from "../../text/json.ts";
import { keyOf, type ValueMistake, valueMistakesOf } from "../../text/validator.ts";
import { isRecord, valueAt } from "../../text/values.ts";
import { editing, firstReported, overriddenKey, placeOf, refusalsOf } from "../config-file.ts";
import {
  eventKeysOf,
  eventMeantBy,
  eventsAt,
  groupsIn,
  type HookContext,
  handlersIn,
  hasEvent,
  holdsEvents,
  momentOf,
} from "./blocks.ts";
import { commandMistakes } from "./commands.ts";
import { matcherMistakes } from "./matchers.ts";

type Found = PlacedHookMistake & { readonly event: string };

/** If `project` is given, a fix can follow a script that the change has moved. */
export function mistakesIn(context: HookContext, project?: Project): Found[] {
  return firstReported(allMistakes(context, project));
}

function* allMistakes(context: HookContext, project?: Project): Generator<Found> {
  const { block, dialect } = context;
  yield* fileMistakes(context);
  for (const key of eventKeysOf(context)) {
    const event = eventMeantBy(context, key);
    if (event === undefined) continue;
    const groups = groupsIn(block, key);
    function* inEvent(name: string): Generator<PlacedHookMistake> {
      yield* key === name ? listMistakes(context, name) : wrongEvent(context, key, name, project);
      yield* matcherMistakes(context, name, groups);
      for (const group of groups) {
        yield* dialect.ownMistakes?.(block, name, group) ?? [];
        for (const handler of handlersIn(dialect, group)) {
          yield* skippedType(context, name, handler);
          yield* commandMistakes(context, handler, project);
        }
      }
    }
    for (const found of inEvent(event)) yield { ...found, event };
  }
}

function* fileMistakes(context: HookContext): Generator<Found> {
  const { block, dialect, others, isSpokenFor } = context;
  const { file, at, onlyKeys } = block;
  const outside = Object.keys(file.meant).filter((key) =>
    holdsEvents({ [key]: file.meant[key] }, Object.keys(dialect.events)),
  );
  const unknownKeys = onlyKeys ? Object.keys(file.meant).filter((key) => !onlyKeys.includes(key)) : [];
  for (const key of unknownKeys.filter((each) => !outside.includes(each))) {
    const owners = key === "version" ? others.filter((other) => other.dialect.nesting !== "groups") : [];
    const mistake = {
      kind: "unknown-key",
      key,
      allowed: onlyKeys ?? [],
      owners: owners.map(({ name }) => name),
    } as const;
    // Any other key may hold a person's note, or serve an editor.
    const fix = editing(file, removed(file, [key]), owners.length ? "same-meaning" : undefined);
    const isNeeded = context.otherReaders.length > 0;
    yield {
      event: "",
      at: placeOf(file, [key], "key"),
      stops: [],
      subject: key,
      mistake,
      fix: isNeeded ? undefined : fix,
    };
  }
  if (isSpokenFor) return;

  for (const { at: place, data, fix } of block.isHookFile ? refusalsOf(file) : []) {
    const badValue = data.mistake.kind === "value" ? data.mistake.badValue : undefined;
    const subject = badValue ? keyOf(badValue.path) : data.mistake.kind;
    const mistake = { kind: "dropped-file", mistake: data.mistake } as const;
    yield { event: "", at: place, subject, mistake, fix: badValue ? shapeFix(file, badValue) : fix };
  }
  if (keyOf(at) !== "hooks") return;
  const repeated = overriddenKey(file, at);
  if (repeated) yield { event: "", at: repeated, subject: "hooks", mistake: { kind: "repeated-key", key: "hooks" } };
  const isAllEvents = outside.length === Object.keys(file.meant).length;
  for (const event of outside) {
    const fix = isAllEvents && !block.owner ? editing(file, wrappedIn(file, "hooks"), "same-meaning") : undefined;
    const key = placeOf(file, [event], "key").span;
    const value = placeOf(file, [event]).span;
    const span = key && value && { start: key.start, end: value.end };
    yield { event, at: { path: file.path, span }, subject: event, mistake: { kind: "outside-hooks" }, fix };
  }
}

/** The key is misspelt, or is another agent's name for the event. */
function wrongEvent(context: HookContext, key: string, event: string, project?: Project): PlacedHookMistake[] {
  const { block, dialect, others, otherReaders } = context;
  const { file, events } = block;
  if (!groupsIn(block, key).length) return [];
  const owners = others.filter((other) => hasEvent(other.dialect, key));
  // If another agent in use reads this file and has that event, the hook is meant for that agent.
  const guests = otherReaders.filter((reader) => owners.includes(reader) && project?.isSurelyInUse(reader.id));
  const isRespelling = key.replace(/[-_\s]/g, "").toLowerCase() === event.toLowerCase();
  if (guests.length && !isRespelling) return [];

  const path = [...block.at, key];
  // Only the last of two equal keys counts, so the key is not renamed if that would make a duplicate.
  const isTaken =
    event in events || Object.keys(events).find((other) => eventMeantBy(context, other) === event) !== key;
  // Once the agent recognises the event, a malformed hook in it could make the agent drop the whole file.
  const edits = isTaken || !dialect.validateList(events[key]) ? [] : rewritten(file, path, event, "key");
  // Safe only for a plain misspelling of an event with one name. Under a different name, the script may get other fields.
  const isCertain = isRespelling && !guests.length && eventsAt(dialect, momentOf(dialect, event)).length === 1;
  const fix = editing(file, edits, isCertain ? "same-meaning" : undefined);
  const mistake = { kind: "event-spelling", written: key, owners: owners.map(({ name }) => name) } as const;
  return [{ at: placeOf(file, path, "key"), stops: path, subject: key, mistake, fix }];
}

function* listMistakes({ block, dialect, others }: HookContext, event: string): Generator<PlacedHookMistake> {
  const { file, at, events, strictEvents } = block;
  const path = [...at, event];
  const list = events[event];
  const repeated = overriddenKey(file, path);
  if (repeated) yield { at: repeated, subject: event, mistake: { kind: "repeated-key", key: event } };
  if (strictEvents?.includes(event)) return;

  const droppingFile = new Set((block.isHookFile ? file.valueMistakes : []).map((badValue) => keyOf(badValue.path)));
  for (const { path: inside, requirement } of valueMistakesOf(dialect.validateList, list)) {
    const place = [...path, ...inside];
    if (droppingFile.has(keyOf(place))) continue;
    // A type that we do not know may be a new one, unless the handler is plainly a command.
    const isTypeUnknown = inside.at(-1) === "type" && requirement.kind === "one-of";
    if (isTypeUnknown && valueAt(list, [...inside.slice(0, -1), "command"]) === undefined) continue;
    const entry = valueAt(list, inside.slice(0, 1));
    const isOtherNesting =
      inside.length === 1 && isRecord(entry) && "hooks" in entry !== (dialect.nesting === "groups");
    const owners = others.filter((other) => isOtherNesting && other.dialect.validateList([entry]));
    const mistake = {
      kind: "shape",
      badValue: { path: [event, ...inside], requirement },
      form: formOf(dialect),
      owners: owners.map(({ name }) => name),
    } as const;
    const stops = [...path, ...inside.slice(0, inside[1] === "hooks" && inside.length > 2 ? 3 : 1)];
    const fix = shapeFix(file, { path: place, requirement });
    yield { at: placeOf(file, place), stops, subject: [event, ...inside].join("."), mistake, fix };
  }
}

function formOf({ nesting, commandKeys: [commandKey] }: HookContext["dialect"]): string {
  const handler = `{ "type": "command", "${commandKey}": "…" }`;
  return nesting === "groups" ? `[{ "hooks": [${handler}] }]` : `[${handler}]`;
}

/** Where only one thing can be meant: a number in quotes, a command without its type, a file without its version. */
function shapeFix(file: ConfigFile, { path, requirement }: ValueMistake): Fix | undefined {
  const value = valueAt(file.meant, path);
  const wantsNumber =
    (requirement.kind === "type" && requirement.types.some((type) => /number|integer/.test(type))) ||
    (requirement.kind === "one-of" && requirement.values.includes(String(value)));
  if (wantsNumber && typeof value === "string" && /^[1-9]\d{0,8}$/.test(value))
    return editing(file, rewritten(file, path, Number(value)), "same-meaning");
  if (requirement.kind !== "key" || !file.path.endsWith(".json")) return undefined;
  if (requirement.key === "version") return addedBefore(file, ["hooks"], '"version": 1');
  return requirement.key === "type" ? addedBefore(file, [...path, "command"], '"type": "command"') : undefined;
}

function addedBefore(file: ConfigFile, path: JsonPath, member: string): Fix | undefined {
  const { span } = placeOf(file, path, "key");
  if (!span) return undefined;
  const lineBreak = /\r?\n[ \t]*$/.exec(file.content.text.slice(Math.max(0, span.start - 200), span.start))?.[0];
  return editing(file, [insert(span.start, `${member},${lineBreak ?? " "}`)], "same-meaning");
}

function skippedType(
  { block, dialect }: HookContext,
  event: string,
  { at, fields }: ConfigObject,
): PlacedHookMistake[] {
  const type = dialect.events[event]?.skipsTypes?.find((name) => name === fields.type);
  if (type === undefined) return [];
  return [
    { at: placeOf(block.file, [...at, "type"]), stops: at, subject: type, mistake: { kind: "skipped-type", type } },
  ];
}
