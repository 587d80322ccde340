// The list of skills that the model is sent, and the settings that shape it.
import { eastAsianWidth } from "get-east-asian-width";
import type { Item } from "../../../model/item.ts";
import type { Snapshot } from "../../../snapshot/snapshot.ts";
import { isRecord } from "../../../text/values.ts";
import { settingLayers } from "../settings/settings.ts";

const MAX_TEXT_LENGTH = 1536;
/** The default model's context, in the characters in which the budget is counted. */
const CONTEXT_LENGTH = 3_000_000;
const BUDGET_FRACTION = 0.01;
const BUILT_IN_LENGTH = 6448;

export interface ListingSettings {
  readonly maxTextLength: number;
  /** What the built-in skills leave of the budget. */
  readonly room: number;
  /** By a skill's folder: "on", "off", "name-only" or "user-invocable-only". */
  readonly overrides: ReadonlyMap<string, unknown>;
}

export function listingSettings(snapshot: Snapshot, start: string): ListingSettings {
  const layers = settingLayers(snapshot, start, true);
  const numberAt = (key: string): number | undefined =>
    layers.map((layer) => layer[key]).findLast((value) => typeof value === "number");
  return {
    maxTextLength: numberAt("skillListingMaxDescChars") ?? MAX_TEXT_LENGTH,
    room: Math.floor(CONTEXT_LENGTH * (numberAt("skillListingBudgetFraction") ?? BUDGET_FRACTION)) - BUILT_IN_LENGTH,
    overrides: new Map(
      layers.flatMap(({ skillOverrides }) => (isRecord(skillOverrides) ? Object.entries(skillOverrides) : [])),
    ),
  };
}

export function listingLine(label: string, description: string | null): string {
  return description === null ? `- ${label}\n` : `- ${label}: ${description}\n`;
}

/** Every name is sent. Texts are kept in order while they fit, so a short one further down may still do. */
export function withinBudget(items: readonly Item[], room: number): Item[] {
  const costOf = ({ description }: Item): number => (description ? widthOf(`: ${description}`) : 0);
  let left = items.reduce((rest, item) => rest - widthOf(item.text) + costOf(item), room);
  return items.map((item) => {
    const cost = costOf(item);
    if (cost > Math.max(left, 0))
      return { ...item, description: null, text: listingLine(item.name, null), reason: { cause: "name-only" } };
    left -= cost;
    return item;
  });
}

/** A Japanese character counts twice. */
function widthOf(text: string): number {
  const wide = text.match(/[^\0-\u10FF]/gu) ?? [];
  return wide.reduce(
    (width, character) => width - character.length + eastAsianWidth(character.codePointAt(0) ?? 0),
    text.length,
  );
}
