// The skills and subagents that an agent other than Claude Code lists in its first request.
import type { Observed } from "../../observed.ts";
import type { Draft } from "../plan.ts";

export type ListedSkill = { name: string; description?: string };

/** Each takes the request's text, and leaves out what is built in. */
export type Listings = { skills(text: string): ListedSkill[]; subagents?(text: string): string[] };

const MAX_STORED_DESCRIPTION = 100;

export function observeListings(listings: Listings, text: string, output: string, draft: Draft): Observed {
  const skills = listings.skills(text);
  const descriptions = skills
    .filter(({ name }) => !draft.unstable?.includes(name))
    .map(({ name, description = "" }) => [
      name,
      description.length > MAX_STORED_DESCRIPTION ? description.length : description,
    ]);
  return {
    skills: skills.map(({ name }) => name).sort(),
    subagents: listings.subagents?.(text).sort(),
    descriptions: Object.fromEntries(descriptions),
    warned: Object.keys(draft.files)
      .filter((path) => output.includes(path))
      .sort(),
  };
}

/** What follows the last `heading`, up to `end`. */
export function sectionOf(text: string, heading: string, end?: string): string {
  const start = text.lastIndexOf(heading);
  if (start === -1) return "";
  const rest = text.slice(start + heading.length);
  return end === undefined ? rest : (rest.split(end)[0] ?? "");
}

/** The first group of each match. */
export function captures(text: string, pattern: RegExp): string[] {
  return [...text.matchAll(pattern)].map(([, group = ""]) => group);
}

export function xmlSkills(text: string, isBuiltIn: (location: string) => boolean): ListedSkill[] {
  const skill =
    /<skill>\s*<name>(.*?)<\/name>\s*(?:<description>(.*?)<\/description>\s*)?(?:<location>(.*?)<\/location>)?/gs;
  return [...text.matchAll(skill)]
    .filter(([, , , location = ""]) => !isBuiltIn(location))
    .map(([, name = "", description]) => ({ name, description }));
}
