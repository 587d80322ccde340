// The last lines of a clean run.

import type { Closing } from "../engine/result.ts";
import { JOINS } from "./joins.ts";
import { type Language, phrasebook } from "./language.ts";
import { countOf, listOf } from "./wording.ts";

export const CLOSING = phrasebook("closing", {
  loads: ({ start, guide, readers, others }: Closing) => {
    const where = start === "." ? "" : `Started in ${start}, `;
    if (guide === undefined)
      return where ? `${where}no agent gets an instruction file.` : "No instruction file loads at start-up.";
    if (!readers.length) return `${where || "At start-up, "}${guide} does not load in ${listOf(others, 11, "or")}.`;
    if (!others.length) return `${where}${guide} loads in ${listOf(readers, 11)}.`;
    return `${where || "At start-up, "}${guide} reaches ${listOf(readers, 11)}, but not ${listOf(others, 11, "or")}.`;
  },
  offers: ({ subagents, skills }: Closing) =>
    `${listOf([subagents && countOf(subagents, "subagent"), skills && countOf(skills, "skill")].filter((part) => part !== 0))} ${subagents + skills === 1 ? "loads" : "load"}.`,
  unoffered: ({ agents, skills }: Closing["unoffered"][number]) =>
    `${listOf(agents, 11)} ${agents.length > 1 ? "are" : "is"} not offered the ${skills.length > 1 ? "skills" : "skill"} ${listOf(skills)}.`,
  unseen: ({ path }: { path: string }) => `Git ignores ${path}, so it was not linted: see lint-instructions loads.`,
  checked: ({ files, plugins, scope, unchecked }: Closing) => {
    const what = {
      all: `${countOf(files, "file")}${plugins ? `, including those of ${countOf(plugins, "plugin")}` : ""}`,
      paths: "the given paths",
      change: "the changes",
    }[scope];
    return `No findings in ${what}${unchecked ? `, but ${countOf(unchecked, "file")} could not be checked` : ""}.`;
  },
});

export function wordClosing(closing: Closing, language: Language): string {
  const say = CLOSING.in(language);
  const { unseenFile: path, unchecked, subagents, skills } = closing;
  // With a file that we did not read, we cannot say what loads.
  const loads = path ? [say.unseen({ path })] : unchecked ? [] : [say.loads(closing)];
  return JOINS.in(language).sentences([
    ...loads,
    ...(subagents + skills ? [say.offers(closing)] : []),
    ...closing.unoffered.map(say.unoffered),
    say.checked(closing),
  ]);
}
