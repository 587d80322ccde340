// Skills as items: what the model is told of each, or why it is told nothing.

import type { Item } from "../../model/item.ts";
import type { SkillFlaw } from "../../model/losses/skills.ts";
import type { Reason } from "../../model/reason.ts";
import { cached } from "../../snapshot/memo.ts";
import { firstOfEachPath } from "../../snapshot/paths.ts";
import { linkOf } from "../opened.ts";
import { MANUAL_KEY, switchOf } from "./fields.ts";
import { type FoundSkill, isDropped, type SkillReader } from "./reader.ts";

type AnySkill = Pick<FoundSkill, "kind" | "path" | "seenAs" | "content">;

export function itemsIn(reader: SkillReader, homes: readonly string[]): Item[] {
  const found = homes.flatMap((home) => reader.foundIn(home));
  const followed = found.filter((skill) => reader.follows(skill));
  const winners = new Map<string, FoundSkill>();
  const items = firstOfEachPath([...followed, ...found]).map((skill) => itemOf(reader, skill, winners));
  const { budget } = reader.dialect;
  const arriving = items.filter(({ status }) => status !== "skipped");
  return [
    ...(budget ? withinBudget(arriving, budget) : arriving),
    ...items.filter(({ status }) => status === "skipped"),
  ];
}

function itemOf(reader: SkillReader, skill: FoundSkill, winners: Map<string, FoundSkill>): Item {
  const { descriptor, dialect } = reader;
  if (!reader.follows(skill)) return skippedSkill(skill, skill.stem, { cause: "linked-file" });
  const reading = reader.read(skill);
  if (!reading || isDropped(reading)) return skippedSkill(skill, skill.stem, reasonFor(reading?.flaw));
  const { name, description, header, isWithheld } = reading;
  const winner = dialect.twins === "both" ? skill : cached(winners, name, () => skill);
  if (winner !== skill) return skippedSkill(skill, name, { cause: "name-taken", by: winner.seenAs });
  const item = { ...arrivingSkill(skill, name), isManual: switchOf(header.values[MANUAL_KEY]) === true };
  return isWithheld || (item.isManual && descriptor.skills?.heedsManual)
    ? { ...item, reason: { cause: "people-only" } }
    : { ...item, description, text: dialect.line(name, description, skill.seenAs) };
}

/** The list is in the order of the names. */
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

function reasonFor(flaw: SkillFlaw | undefined): Reason {
  if (!flaw) return { cause: "garbled" };
  const { problem } = flaw;
  if (problem.kind === "frontmatter") return { cause: "frontmatter", fault: problem.fault };
  const isOfName = ["no-name", "name-form", "long-name"].includes(problem.kind);
  return { cause: "bad-field", key: "key" in problem ? problem.key : isOfName ? "name" : "description" };
}

/** It loads, but the model is not told of it yet. */
export function arrivingSkill(skill: AnySkill, name: string): Item {
  const { kind, path, content } = skill;
  return { kind, name, path, via: linkOf(skill), status: "loaded", text: "", bytes: content.size };
}

export function skippedSkill({ kind, seenAs }: AnySkill, name: string, reason: Reason): Item {
  return { kind, name, path: seenAs, status: "skipped", reason, text: "" };
}

/** The entry that Gemini CLI, OpenCode and Copilot send. */
export function xmlEntry(name: string, description: string, location: string): string {
  return `<skill>\n  <name>${name}</name>\n  <description>${description}</description>\n  <location>${location}</location>\n</skill>\n`;
}
