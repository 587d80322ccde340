import { groupBy, type Location, type Loss } from "../../src/kit.ts";

type Shared<Of extends Loss> = Of & {
  /** The names of all the agents that it hits. */
  readonly agents: readonly string[];
};

/** One mistake is one finding, however many agents it hits: the first loss of each key stands for the rest. */
export function acrossAgents<Of extends Loss>(losses: readonly Of[], keyOf: (loss: Of) => string): Shared<Of>[] {
  return groupBy(losses, keyOf).map((alike) => ({
    ...alike[0],
    agents: [...new Set(alike.map(({ agent }) => agent.name))],
  }));
}

/** A key that is equal for two losses that start at the same offset of a file. */
export function placeOf({ at }: { readonly at: Location }): string {
  return `${at.path}\0${at.span?.start}`;
}

/** The names of the agents in `others`, without the agent of `first`. */
export function alsoHit(first: Loss, others: readonly Loss[]): string[] {
  return [...new Set(others.map(({ agent }) => agent.name))].filter((name) => name !== first.agent.name);
}
