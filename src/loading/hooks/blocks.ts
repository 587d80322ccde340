// The parts of a block of hooks, and who reads it.

import type { ConfigObject } from "../../model/config-file.ts";
import type { HookBlock, HookDialect } from "../../model/hooks.ts";
import type { Snapshot } from "../../snapshot/snapshot.ts";
import { isRecord } from "../../text/values.ts";

export interface HookAgent {
  readonly id: string;
  readonly name: string;
  readonly dialect: HookDialect;
}

/** One block as one agent reads it. */
export interface HookContext {
  readonly snapshot: Snapshot;
  readonly block: HookBlock;
  readonly dialect: HookDialect;
  /** Every other agent that has hooks. A block may have been pasted from its docs. */
  readonly others: readonly HookAgent[];
  /** The other agents that also read this file. */
  readonly otherReaders: readonly HookAgent[];
  /** Another reader of the file already reports its file-wide mistakes, and those in the events that both agents have. */
  readonly isSpokenFor?: boolean;
}

/** The objects in a list: the groups of an event, or the handlers of a group. */
export function objectsIn({ at, fields }: ConfigObject, key: string): ConfigObject[] {
  const list = fields[key];
  return (Array.isArray(list) ? list : []).flatMap((inner: unknown, index) =>
    isRecord(inner) ? [{ at: [...at, key, index], fields: inner }] : [],
  );
}

export function groupsIn({ at, events }: HookBlock, key: string): ConfigObject[] {
  return objectsIn({ at, fields: events }, key);
}

/** Where an event lists its handlers directly, each is a group of its own. */
export function handlersIn({ nesting }: HookDialect, group: ConfigObject): ConfigObject[] {
  const isGroup = nesting === "groups" || (nesting === "either" && "hooks" in group.fields);
  return isGroup ? objectsIn(group, "hooks") : [group];
}

export function hasEvent({ events }: HookDialect, key: string): boolean {
  return Object.hasOwn(events, key);
}

/** The keys that are meant as events for this agent. In a plugin that serves several, each has events of its own. */
export function eventKeysOf({ block, dialect, otherReaders }: HookContext): string[] {
  const isAnothers = (key: string): boolean =>
    !hasEvent(dialect, key) &&
    (block.isBorrowed || (block.isPlugin && otherReaders.some((reader) => hasEvent(reader.dialect, key))));
  return Object.keys(block.events).filter((key) => !dialect.settingKeys?.includes(key) && !isAnothers(key));
}

/** The event that a key means, whatever its letter case and separators. */
export function eventSpeltAs(dialect: HookDialect, key: string): string | undefined {
  if (hasEvent(dialect, key)) return key;
  const letters = key.replace(/[-_\s]/g, "").toLowerCase();
  const spelt = Object.keys(dialect.events).find((event) => event.toLowerCase() === letters);
  return spelt && eventsAt(dialect, momentOf(dialect, spelt))[0];
}

/** An agent's event names for one moment in a session, such as "PreToolUse". */
export function eventsAt(dialect: HookDialect, moment: string): string[] {
  return Object.keys(dialect.events).filter((event) => momentOf(dialect, event) === moment);
}

/** One name for an event in every agent: Claude Code's, where it has one. */
export function momentOf({ events }: HookDialect, event: string): string {
  return events[event]?.like ?? event;
}

/** The event that a key means, be it misspelt or another agent's name for the same moment. */
export function eventMeantBy({ dialect, others }: HookContext, key: string): string | undefined {
  const spelt = eventSpeltAs(dialect, key);
  const owner = spelt === undefined ? others.find((other) => hasEvent(other.dialect, key)) : undefined;
  return owner ? eventsAt(dialect, momentOf(owner.dialect, key))[0] : spelt;
}

/** Whether a value is an object that lists hooks under one of these events. */
export function holdsEvents(value: unknown, events: readonly string[]): boolean {
  const entries = isRecord(value) ? Object.entries(value) : [];
  return entries.some(([key, list]) => Array.isArray(list) && list.length > 0 && events.includes(key));
}
