// Keeps keys out of all that we print. A run can only quote what it has read, so we look for keys in those texts, and
// hide each piece of one. That holds for a key that an excerpt has cut, and for one whose name is on another line.

import { cached, groupBy, oncePer } from "../../collections.ts";
import { Content } from "../../snapshot/content.ts";
import type { Snapshot } from "../../snapshot/snapshot.ts";
import { secretsIn } from "./secrets.ts";

/** The shortest piece of a key that is masked. A shorter one counts only if it starts the key and an ellipsis follows. */
const PIECE_LENGTH = 8;
const MIN_CUT_LENGTH = 3;
/** At most this many values with the same start are matched whole, which keeps the search linear. Others match by pieces. */
const MAX_ALIKE = 16;

/** Puts "*" for each character of a key, so that columns stay. */
export type Mask = (text: string) => string;

const NO_MASK: Mask = (text) => text;

/** The secrets in a file, and their pieces. They are in lower case, because a suggested name may quote them that way. */
const valuesIn = oncePer((content: Content) =>
  secretsIn(content).map(({ hiddenFrom, end, issuer }) => {
    const value = lowered(content.text.slice(hiddenFrom, end));
    const pieces = Array.from({ length: value.length - PIECE_LENGTH + 1 }, (_, at) =>
      value.slice(at, at + PIECE_LENGTH),
    );
    // A password may be the project's name with a number, and that name must stay readable.
    return { value, pieces: pieces.filter((piece) => !/\s/.test(piece) && (issuer || /[^a-z_./-]/.test(piece))) };
  }),
);

export function maskOf(contents: Iterable<Content>): Mask {
  const all = [...contents].flatMap(valuesIn);
  if (!all.length) return NO_MASK;
  const pieces = new Set(all.flatMap((each) => each.pieces));
  const values = [...new Set(all.map(({ value }) => value))];
  const byStart = new Map(groupBy(values, startOf).map((alike) => [startOf(alike[0]), alike.slice(0, MAX_ALIKE)]));
  const hide: Mask = (text) => {
    const lower = lowered(text);
    let masked = "";
    for (let at = 0; at < text.length; at++) {
      let length = pieces.has(lower.slice(at, at + PIECE_LENGTH)) ? PIECE_LENGTH : 0;
      for (const value of byStart.get(lower.slice(at, at + MIN_CUT_LENGTH)) ?? [])
        length = Math.max(length, quotedLength(value, lower, at));
      if (length) masked = (masked + text.slice(masked.length, at)).padEnd(at + length, "*");
    }
    return masked + text.slice(masked.length);
  };
  // Many findings may show one very long line.
  const answers = new Map<string, string>();
  return (text) => cached(answers, text, () => hide(text));
}

function startOf(value: string): string {
  return value.slice(0, MIN_CUT_LENGTH);
}

/** How much of a value stands at an offset, if that is all of it or an ellipsis follows. Otherwise 0. */
function quotedLength(value: string, text: string, offset: number): number {
  let length = 0;
  while (length < value.length && value[length] === text[offset + length]) length++;
  const isCut = text[offset + length] === "…" || text.startsWith("...", offset + length);
  return length === value.length || isCut ? length : 0;
}

const lastMasks = new WeakMap<Snapshot, { count: number; mask: Mask }>();

/** A mask for the secrets in every file that has been read from `snapshot` or `base`. */
export function maskFor(snapshot: Snapshot, base?: Snapshot): Mask {
  const count = snapshot.contentsRead.size + (base?.contentsRead.size ?? 0);
  const last = lastMasks.get(snapshot);
  if (last?.count === count) return last.mask;
  const mask = maskOf([...snapshot.contentsRead, ...(base?.contentsRead ?? [])]);
  lastMasks.set(snapshot, { count, mask });
  return mask;
}

/** For a text of unknown origin. Masks only the secrets that can be recognised from the text itself. */
export function withoutSecrets(text: string): string {
  return maskOf([Content.of(text)])(text);
}

/** A deep copy with every string masked. Shared objects stay shared. Fields for which `isKept` is true are not masked. */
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

/** Lowers ASCII only: other letters may change length, which would shift the offsets. */
function lowered(text: string): string {
  return text.replace(/[A-Z]+/g, (letters) => letters.toLowerCase());
}
