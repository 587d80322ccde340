import type { Loss } from "../../src/kit.ts";

export type Shared<Of extends Loss> = Of & {
  /** The names of all the agents that it hits. */
  readonly agents: readonly string[];
};

/** One fault is one finding, however many agents it hits: the first loss of each key stands for the rest. */
export function acrossAgents<Of extends Loss>(losses: readonly Of[], keyOf: (loss: Of) => string): Shared<Of>[] {
  const shared = new Map<string, Of & { agents: string[] }>();
  for (const loss of losses) {
    const first = shared.get(keyOf(loss)) ?? { ...loss, agents: [] as string[] };
    if (!first.agents.includes(loss.agent.name)) first.agents.push(loss.agent.name);
    shared.set(keyOf(loss), first);
  }
  return [...shared.values()];
}
