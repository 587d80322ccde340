// Keeps keys out of all that we print. A run can only quote what it has read, so we look for keys in those texts, and
// hide each piece of one. That holds for a key that an excerpt has cut, and for one whose name is on another line.

import { Content } from "../../snapshot/content.ts";
import { oncePer } from "../../snapshot/memo.ts";
import type { Snapshot } from "../../snapshot/snapshot.ts";
import { secretsIn } from "./secrets.ts";

/** A shorter piece could be part of any text, unless it starts a key and an ellipsis follows. */
const PIECE_LENGTH = 8;
const MIN_CUT_LENGTH = 3;

/** Puts "*" for each character of a key, so that columns stay. */
export type Mask = (text: string) => string;

const NO_MASK: Mask = (text) => text;

/** In lower case, as a repair may suggest a name that way. */
const piecesIn = oncePer((content: Content): readonly string[] =>
  secretsIn(content).flatMap(({ hiddenFrom, end }) => {
    const value = lowered(content.text.slice(hiddenFrom, end));
    const pieces = Array.from({ length: value.length - PIECE_LENGTH + 1 }, (_, at) =>
      value.slice(at, at + PIECE_LENGTH),
    );
    for (let length = MIN_CUT_LENGTH; length < PIECE_LENGTH; length++) pieces.push(value.slice(0, length));
    // The lines of a private key may be indented.
    return pieces.filter((piece) => !/\s/.test(piece));
  }),
);

export function maskOf(contents: Iterable<Content>): Mask {
  const pieces = new Set([...contents].flatMap(piecesIn));
  if (!pieces.size) return NO_MASK;
  return (text) => {
    const lower = lowered(text);
    let masked = "";
    const hide = (start: number, end: number): void => {
      masked = (masked + text.slice(masked.length, Math.max(start, masked.length))).padEnd(end, "*");
    };
    for (let end = MIN_CUT_LENGTH; end <= text.length; end++) {
      const isCut = text[end] === "…" || text.startsWith("...", end);
      for (let length = PIECE_LENGTH; length >= (isCut ? MIN_CUT_LENGTH : PIECE_LENGTH); length--)
        if (length <= end && pieces.has(lower.slice(end - length, end))) hide(end - length, end);
    }
    return masked + text.slice(masked.length);
  };
}

const lastMasks = new WeakMap<Snapshot, { count: number; mask: Mask }>();

/** For whatever is said of a snapshot, and of the one from before the change. */
export function maskFor(snapshot: Snapshot, base?: Snapshot): Mask {
  const count = snapshot.contentsRead.size + (base?.contentsRead.size ?? 0);
  const last = lastMasks.get(snapshot);
  if (last?.count === count) return last.mask;
  const mask = maskOf([...snapshot.contentsRead, ...(base?.contentsRead ?? [])]);
  lastMasks.set(snapshot, { count, mask });
  return mask;
}

/** For a text of which we do not know where it comes from. Only a key that it shows to be one is hidden. */
export function withoutSecrets(text: string): string {
  return maskOf([Content.of(text)])(text);
}

/** A copy with every string masked, however deep. What was one object stays one. `isKept` spares a field. */
export function masked<Value>(value: Value, mask: Mask, isKept?: (key: string, owner: object) => boolean): Value {
  if (mask === NO_MASK) return value;
  const copyOf = oncePer((owner: object): unknown => {
    if (Array.isArray(owner)) return owner.map(visit);
    if (owner instanceof Set) return new Set([...owner].map(visit));
    if (owner instanceof Map) return new Map([...owner].map(([key, item]) => [visit(key), visit(item)]));
    if (Object.getPrototypeOf(owner) !== Object.prototype) return owner;
    return Object.fromEntries(
      Object.entries(owner).map(([key, item]) => [key, isKept?.(key, owner) ? item : visit(item)]),
    );
  });
  function visit(item: unknown): unknown {
    if (typeof item === "string") return mask(item);
    return typeof item === "object" && item !== null ? copyOf(item) : item;
  }
  return visit(value) as Value;
}

/** Other letters may change their length with their case. */
function lowered(text: string): string {
  return text.replace(/[A-Z]+/g, (letters) => letters.toLowerCase());
}
