// Prose that runs on below its key, without indentation.

import type { Field } from "../../text/fields.ts";
import { isKnownKey, PROSE_KEYS } from "./keys.ts";

export type MergedField = Field & { readonly isMerged?: boolean };

const runsOn = ({ raw }: Field): boolean => /\n\S/.test(raw);

const isSpeaker = ({ key }: Field): boolean => /^(?:user|assistant)$/i.test(key);

/** In unindented prose, lines such as `user: "Add a flag"` look like keys. They belong to the field above. */
export function mergeProse(text: string, fields: readonly Field[], ownKeys?: readonly string[]): MergedField[] {
  const merged: MergedField[] = [];
  const lastProse = fields.findLastIndex(runsOn);
  const lastSureProse = Math.max(lastProse, fields.findLastIndex(isSpeaker));
  for (const [index, field] of fields.entries()) {
    const last = merged.at(-1);
    const isKey = isKnownKey(field.key, ownKeys) && field.key !== "Context";
    const isAmidProse = index <= lastSureProse || (last !== undefined && runsOn(last));
    // With no sure prose about, `Owner: ops` is a field like any other.
    const isPhrase = isAmidProse && /^[A-Z]|[^\p{L}\p{M}\p{N}_$.-]/u.test(field.key);
    const isProse =
      isSpeaker(field) || isPhrase || runsOn(field) || (index < lastProse && last !== undefined && runsOn(last));
    if (last && PROSE_KEYS.includes(last.key) && !isKey && isProse) {
      const valueSpan = { start: last.valueSpan.start, end: field.valueSpan.end };
      const raw = text.slice(valueSpan.start, valueSpan.end);
      merged[merged.length - 1] = { ...last, end: field.end, valueSpan, raw, isMerged: true };
    } else merged.push(field);
  }
  return merged;
}
