// Edits to a guard's script. All are unsafe: a guard that never blocked may turn out to block too much.

import { allOf, edit, replace, unsafe } from "../../edits/fixes.ts";
import type { HookProtocol } from "../../model/hook-protocol.ts";
import type { Fix, Location } from "../../model/report.ts";
import type { Snapshot } from "../../snapshot/snapshot.ts";
import { mayStopCall } from "./decisions.ts";
import type { Print, Trace } from "./trace.ts";
import type { Option } from "./values.ts";

/** Small changes that turn one form of a decision into another, in JSON and in the code that builds it alike. */
const REWORDINGS: readonly (readonly [RegExp, string])[] = [
  [/(?<=ecision["']?: *["'])deny\b/g, "block"],
  [/(?<=ecision["']?: *["'])block\b/g, "deny"],
  [
    /(["']?)permissionDecision\1(: *)(["'])deny\3(?<!hookEventName.*)(?!.*hookEventName)/gs,
    "$1hookEventName$1$2$3PreToolUse$3, $&",
  ],
];

/** Undefined unless the pattern fits there exactly once. */
function replacedOnce(
  snapshot: Snapshot,
  at: Location | undefined,
  pattern: RegExp,
  replacement: string,
): Fix | undefined {
  const text = at?.span && snapshot.read(at.path)?.content.text.slice(at.span.start, at.span.end);
  if (!at?.span || text?.match(pattern)?.length !== 1) return undefined;
  return unsafe(edit(at.path, replace(at.span, text.replace(pattern, replacement))));
}

function placeOf({ at }: Option): string {
  return `${at?.path}:${at?.span?.start}`;
}

/** A place in a loop or a function is read more than once. */
function oncePerPlace<Each extends Option>(list: readonly Each[]): Each[] {
  return [...new Map(list.map((each) => [placeOf(each), each])).values()];
}

export function renamedField(snapshot: Snapshot, at: Location, key: string, proper: string): Fix | undefined {
  return replacedOnce(snapshot, at, new RegExp(`(?<=[."'])${key}\\b`, "g"), proper);
}

/** Changes the exits to status 2. Undefined if the script also reaches one of them after an error of its own. */
export function correctedExits(snapshot: Snapshot, trace: Trace, exits: readonly Option[]): Fix | undefined {
  const places = exits.map(placeOf);
  if (trace.exits.some((other) => !exits.includes(other) && places.includes(placeOf(other)))) return undefined;
  return allOf(oncePerPlace(exits).map(({ at }) => replacedOnce(snapshot, at, /^\d+$/g, "2")));
}

export function correctedDecisions(
  snapshot: Snapshot,
  prints: readonly Print[],
  protocol: HookProtocol,
): Fix | undefined {
  const corrected = ({ text, stream, at }: Print): Fix | undefined => {
    const rewording = REWORDINGS.find(([pattern, replacement]) =>
      mayStopCall(text.replace(pattern, replacement), protocol),
    );
    return rewording && stream === "stdout" ? replacedOnce(snapshot, at, ...rewording) : undefined;
  };
  return allOf(oncePerPlace(prints).map(corrected));
}
