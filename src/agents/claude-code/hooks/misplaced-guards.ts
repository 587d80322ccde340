// Claude Code would rather drop a whole file than run without a hook that may be guarding a tool.
import type { ValueMistake } from "../../../text/validator.ts";
import { isRecord } from "../../../text/values.ts";
import { GUARD_EVENTS, OTHER_EVENTS } from "../vocabulary.ts";

type Path = ValueMistake["path"];

/** How many keys and list items deep it looks, from the top of the file and from `hooks`. */
const MAX_DEPTH = 4;

/**
 * The first thing that looks like a guard hook but stands where it would never run: a guard event anywhere but
 * directly under `hooks`, or a group of hooks under no event. Nothing below an `opaque` key is looked at.
 */
export function misplacedHooks(file: unknown, opaque: readonly string[]): ValueMistake[] {
  // YAML aliases can make a value hold itself, many times over.
  const visited = new Set<unknown>();

  function search(value: unknown, path: Path, hasEvent: boolean): Path | undefined {
    const isUnderHooks = path[0] === "hooks";
    if (typeof value !== "object" || !value || path.length > MAX_DEPTH + Number(isUnderHooks)) return undefined;
    if (visited.has(value)) return undefined;
    visited.add(value);
    const holdsEvents = isUnderHooks && path.length === 1;
    for (const [key, inner] of Array.isArray(value) ? value.entries() : Object.entries(value)) {
      const name = String(key);
      if (opaque.includes(name)) continue;
      if (GUARD_EVENTS.includes(name) && !holdsEvents && !isNothing(inner)) return [...path, key];
      if (name === "hooks" && path.length && !hasEvent && areHandlers(inner)) return [...path, key];
      // Under `hooks`, any list is taken for an event, even one that this version does not know.
      const isEvent = OTHER_EVENTS.includes(name) || (holdsEvents && Array.isArray(inner));
      const found = search(inner, [...path, key], hasEvent || isEvent);
      if (found) return found;
    }
    return undefined;
  }

  const path = search(file, [], false);
  return path ? [{ path, requirement: { kind: path.at(-1) === "hooks" ? "under-event" : "under-hooks" } }] : [];
}

function isNothing(value: unknown): boolean {
  return value === null || (Array.isArray(value) && !value.length);
}

function areHandlers(value: unknown): boolean {
  return Array.isArray(value) ? value.length > 0 : isRecord(value) && "type" in value;
}
