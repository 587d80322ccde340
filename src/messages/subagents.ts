// Words that the rules about subagents share.
import type { Consequence, TextProblem } from "../model/losses/subagents.ts";
import { ENGLISH, type Language, phrasebook } from "./language.ts";
import { listOf } from "./wording.ts";

/** The agents on which a fault has one consequence. */
export interface Hit {
  readonly agents: readonly string[];
  readonly consequence: Consequence;
}

function clauseOf({ agents, consequence }: Hit): string {
  const s = agents.length > 1 ? "" : "s";
  const clauses: Record<Consequence, string> = {
    skipped: `skip${s} this subagent`,
    "stops-agent": `exit${s} at start-up because of this subagent`,
    partial: `read${s} only part of this subagent's fields`,
    unread: `load${s} this subagent with none of its fields`,
    "every-tool": `load${s} this subagent with every tool and no description`,
    undescribed: `cannot tell the model what this subagent is for`,
  };
  return `${listOf(agents)} ${clauses[consequence]}`;
}

export const SUBAGENTS = phrasebook("subagents", {
  hits: ({ hits }: { hits: readonly Hit[] }): string => hits.map(clauseOf).join(", and "),
  problem({ key, problem }: { key: string; problem: TextProblem }): string {
    switch (problem.kind) {
      case "missing":
        return `it has no ${key}`;
      case "empty":
        return `its ${key} is empty`;
      case "not-text":
        return `its ${key} is read as a ${problem.type}, not as text`;
      case "dash":
        return `its ${key} starts with a dash`;
      case "colon":
        return `its ${key} holds a colon`;
      case "not-slug":
        return `its ${key} holds more than lower-case letters, digits, - and _`;
      case "too-long":
        return `its ${key} is over ${problem.limit} characters`;
    }
  },
});

/** "Claude Code and Copilot skip this subagent" */
export function wordHits(hits: readonly Hit[], language: Language = ENGLISH): string {
  return SUBAGENTS.in(language).hits({ hits });
}

/** "its name is empty" */
export function wordTextProblem(key: string, problem: TextProblem, language: Language = ENGLISH): string {
  return SUBAGENTS.in(language).problem({ key, problem });
}
