// Definitions as items: what the model is told of each, or why it is told nothing.

import { cached } from "../../collections.ts";
import type { Grant, Item } from "../../model/item.ts";
import type { Reason } from "../../model/reason.ts";
import { firstOfEachPath } from "../../snapshot/paths.ts";
import { linkOf } from "../opened.ts";
import type { Definition } from "./definition.ts";
import { MANUAL_KEY, type SkillTable, switchOf } from "./table.ts";

/** The base item of a definition that loads. Callers add what the model is told of it. */
export function loadedItem(definition: Definition): Item {
  const { kind, name, path, content } = definition;
  const item = { kind, name, path, via: linkOf(definition), status: "loaded", text: "", bytes: content.size } as const;
  return kind === "subagent" ? item : { ...item, isManual: isManual(definition) };
}

export function skippedItem({ kind, name, seenAs }: Definition, reason: Reason): Item {
  return { kind, name, path: seenAs, status: "skipped", reason, text: "" };
}

export function isManual({ header }: Definition): boolean {
  return switchOf(header.values[MANUAL_KEY]) === true;
}

export function skippedLast(items: readonly Item[]): Item[] {
  return [...items.filter(({ status }) => status !== "skipped"), ...items.filter(({ status }) => status === "skipped")];
}

/** `offer` makes the item of each that loads. `winner` is the first of its name, which may be itself. */
function itemsOf(seen: readonly Definition[], offer: (definition: Definition, winner: Definition) => Item): Item[] {
  const winners = new Map<string, Definition>();
  const items = seen.map((definition) => {
    const { skipped, id, name } = definition;
    return skipped
      ? skippedItem(definition, skipped)
      : offer(
          definition,
          cached(winners, id ?? name, () => definition),
        );
  });
  return skippedLast(items);
}

/** `seen` is in order of priority: of two skills with the same name, the earlier wins. */
export function skillItems(
  seen: readonly Definition[],
  table: SkillTable,
  heedsManual: boolean,
  omits: boolean | string,
): Item[] {
  const { twins, budget, entry = xmlEntry } = table;
  const followed = seen.filter(({ skipped }) => skipped?.cause !== "linked-file");
  const items = itemsOf(firstOfEachPath([...followed, ...seen]), (skill, winner) => {
    if (winner !== skill && twins !== "both") return skippedItem(skill, { cause: "name-taken", by: winner.seenAs });
    const { name, description, seenAs } = skill;
    const item = loadedItem(skill);
    if (skill.isForPeopleOnly || (heedsManual && item.isManual)) return { ...item, reason: { cause: "people-only" } };
    const listed = { ...item, description, text: entry(name, description, seenAs) };
    const patterns = skill.waitsFor;
    if (patterns)
      return { ...listed, status: "later", scope: patterns, reason: { cause: "on-matching-file", patterns } };
    if (!omits) return listed;
    const reason = { cause: "names-only", setting: omits === true ? undefined : omits } as const;
    return { ...item, description: null, reason, text: entry(name, "", seenAs) };
  });
  return budget ? skippedLast(withinBudget(items, budget)) : items;
}

/** Goes through the skills by name. Once the budget is spent, the rest are listed without their descriptions. */
function withinBudget(items: readonly Item[], budget: number): Item[] {
  let room = budget;
  return items
    .toSorted((a, b) => (a.name < b.name ? -1 : 1))
    .map((item) => {
      room -= item.text.length;
      if (room >= 0 || item.description === undefined) return item;
      return { ...item, description: null, text: `${item.name}, `, reason: { cause: "name-only" } };
    });
}

export function xmlEntry(name: string, description: string, location: string): string {
  return `<skill>\n  <name>${name}</name>\n  <description>${description}</description>\n  <location>${location}</location>\n</skill>\n`;
}

export function subagentItems(seen: readonly Definition[], grantOf: (subagent: Definition) => Grant): Item[] {
  return itemsOf(seen, (subagent, winner) => {
    const { name, description } = subagent;
    const grant = grantOf(subagent);
    if (winner !== subagent) {
      // Within one directory, the order in which the files are found differs between machines.
      const isRandom = winner.home === subagent.home && subagent.id === undefined;
      const reason: Reason = isRandom
        ? { cause: "either-name", of: winner.seenAs }
        : { cause: "name-taken", by: winner.seenAs };
      return { ...skippedItem(subagent, reason), dormantGrant: grant };
    }
    const item = { ...loadedItem(subagent), grant };
    if (subagent.isForPeopleOnly) return { ...item, status: "later", reason: { cause: "people-only" } };
    return { ...item, description, text: `- ${name}: ${description}` };
  });
}
