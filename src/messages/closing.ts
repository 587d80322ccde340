// The last lines of a clean run.

import { JOINS } from "./joins.ts";
import { type Language, phrasebook } from "./language.ts";
import { type UncheckedPath, uncheckedNotes } from "./notes.ts";
import { countOf, listOf } from "./wording.ts";

/** What loads in one directory. Agents are given by name. */
export interface Tally {
  readonly start: string;
  /** The AGENTS.md that governs `start`, or else the first file that an agent gets there. */
  readonly guide?: string;
  /** The agents in use that get the guide at start-up, those of them that cut it, and those that do not get it. */
  readonly readers: readonly string[];
  readonly partialReaders: readonly string[];
  readonly others: readonly string[];
  /** Agents with equal counts share an entry. */
  readonly offers: readonly {
    readonly agents: readonly string[];
    readonly subagents: number;
    readonly skills: number;
  }[];
  /** How many plugins the repository holds. Their parts are checked, but load only where they are installed. */
  readonly plugins: number;
  /** How many files were checked, in the whole repository. */
  readonly files: number;
}

export interface Closing extends Tally {
  /** What the verdict is about. Of the given paths, all were checked, or some, or "nothing". */
  readonly scope: "all" | "change" | "paths" | "other-paths" | "nothing";
  /** Agents' files and folders that are there, but that a lint does not see. */
  readonly unseen: readonly UncheckedPath[];
  /** False if a file that we did not read may decide which instructions load. */
  readonly knowsWhatLoads: boolean;
  /** How many files could not be read. */
  readonly unreadable: number;
}

const ALL_AGENTS = 20;

export const CLOSING = phrasebook("closing", {
  loads: ({ start, guide, readers, others }: Tally) => {
    const where = start === "." ? "" : `Started in ${start}, `;
    if (guide === undefined)
      return where ? `${where}no agent gets an instruction file.` : "No instruction file loads at start-up.";
    const getting = listOf(readers, ALL_AGENTS);
    const missing = listOf(others, ALL_AGENTS, "or");
    if (!readers.length) return `${where || "At start-up, "}${guide} does not load in ${missing}.`;
    if (!others.length) return `${where}${guide} loads in ${getting}.`;
    return `${where || "At start-up, "}${guide} reaches ${getting}, but not ${missing}.`;
  },
  cut: ({ partialReaders }: Tally) =>
    `${listOf(partialReaders, ALL_AGENTS)} ${partialReaders.length > 1 ? "get" : "gets"} only part of it.`,
  offers: ({ agents, subagents, skills }: Tally["offers"][number]) => {
    const counts = [subagents && countOf(subagents, "subagent"), skills && countOf(skills, "skill")];
    const verb = subagents + skills === 1 ? "loads" : "load";
    return `${listOf(counts.filter((count) => count !== 0))} ${verb} in ${listOf(agents, ALL_AGENTS)}.`;
  },
  checked: ({ files, plugins, scope, unreadable }: Closing) => {
    if (scope === "nothing") return "Nothing was checked.";
    const what = {
      all: `${countOf(files, "file")}${plugins ? `, including those of ${countOf(plugins, "plugin")}` : ""}`,
      change: "the changes",
      paths: "the given paths",
      "other-paths": "the other paths",
    }[scope];
    return `No findings in ${what}${unreadable ? `, but ${countOf(unreadable, "file")} could not be checked` : ""}.`;
  },
});

export function wordClosing(closing: Closing, language: Language): string {
  const say = CLOSING.in(language);
  if (closing.scope === "nothing") return say.checked(closing);
  const loads = closing.partialReaders.length ? [say.loads(closing), say.cut(closing)] : [say.loads(closing)];
  return JOINS.in(language).sentences([
    ...(closing.knowsWhatLoads ? loads : []),
    ...closing.offers.map(say.offers),
    ...uncheckedNotes(closing.unseen, language),
    say.checked(closing),
  ]);
}
