// The words of `loads --compare`, and of what a run says that each agent lacks.
import type { ItemKind } from "../model/item.ts";
import { type Language, phrasebook } from "./language.ts";
import { NOUNS } from "./loads.ts";
import { countOf, listOf, numberOf } from "./wording.ts";

/** What agents, given by name, do not get as the others do. Agents that fare alike share one. */
export interface Shortfall {
  readonly agents: readonly string[];
  readonly lacks: readonly { readonly kind: ItemKind; readonly names: readonly string[] }[];
  /** What they get only when they are started in its directory. */
  readonly elsewhere: readonly string[];
  readonly textsTwice: readonly string[];
  /** What that costs at start-up. */
  readonly tokensTwice: number;
  readonly skillsTwice: readonly string[];
}

const ALL_AGENTS = 20;
const MAX_NAMES = 3;

const who = (agents: readonly string[], one: string, several: string): string =>
  `${listOf(agents, ALL_AGENTS)} ${agents.length > 1 ? several : one}`;

const nounOf = (kind: ItemKind): string => (kind === "instructions" ? "instruction file" : NOUNS[kind]);

export const COMPARISON = phrasebook("comparison", {
  title: ({ start }: { start: string }) => `What each agent gets, started in ${start}`,
  heading: ({ kind, count }: { kind: ItemKind; count: number }) => countOf(count, nounOf(kind)),
  nothing: () => "No agent gets anything here.",
  access: ({ access }: { access: "loaded" | "later" | "cut" | "twice" | "lacks" | "elsewhere" | "unknown" }) =>
    ({
      loaded: "at start-up",
      later: "later",
      cut: "cut",
      twice: "twice",
      lacks: "lacks it",
      elsewhere: "only when started there",
      unknown: "not known",
    })[access],
  tokens: ({ tokens }: { tokens: number }) => `about ${numberOf(tokens)} tokens at start-up`,

  lacks: ({ agents, lacks }: Shortfall) => {
    const parts = lacks.map(
      ({ kind, names }) => `${countOf(names.length, nounOf(kind))} (${listOf(names, MAX_NAMES)})`,
    );
    return `${who(agents, "lacks", "lack")} ${listOf(parts, parts.length)}.`;
  },
  elsewhere: ({ agents, elsewhere }: Shortfall) =>
    `${who(agents, "gets", "get")} ${listOf(elsewhere, MAX_NAMES)} only when started there.`,
  textsTwice: ({ agents, textsTwice, tokensTwice }: Shortfall) =>
    `${who(agents, "gets", "get")} the text of ${listOf(textsTwice, MAX_NAMES)} twice${tokensTwice ? `, which costs about ${numberOf(tokensTwice)} tokens at start-up` : ""}.`,
  skillsTwice: ({ agents, skillsTwice }: Shortfall) =>
    `${who(agents, "is", "are")} offered the ${skillsTwice.length > 1 ? "skills" : "skill"} ${listOf(skillsTwice, MAX_NAMES)} twice.`,
  seeAll: ({ command }: { command: string }) => `For the whole table, run ${command}.`,
});

export function wordShortfalls(shortfalls: readonly Shortfall[], language: Language): string[] {
  const say = COMPARISON.in(language);
  const topics = ["lacks", "elsewhere", "textsTwice", "skillsTwice"] as const;
  return topics.flatMap((topic) => shortfalls.filter((each) => each[topic].length).map(say[topic]));
}
