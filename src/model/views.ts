// Questions that rules put to every agent in use.

import type { AgentModel, FileLoad, LossCause, Project, Report } from "../agents/model.ts";
import { cached, oncePer } from "../snapshot/memo.ts";
import { ROOT } from "../snapshot/paths.ts";
import type { TextFile } from "../snapshot/snapshot.ts";

export function usesClaudeCode({ agents }: Project): boolean {
  return agents.some(({ id }) => id === "claude-code");
}

const lossCache = oncePer((_project: Project) => new Map<LossCause, readonly Report[]>());

export function lossesOf(project: Project, cause: LossCause): readonly Report[] {
  return cached(lossCache(project), cause, () =>
    project.agents.flatMap((agent) => [...(agent.losses?.[cause]?.(project) ?? [])]),
  );
}

/** The start directories, and the root: whatever the config says, every file is inspected from there. */
export function inspectedStarts({ startDirs }: Project): string[] {
  return [...new Set([ROOT, ...startDirs])];
}

const reachedCache = oncePer((_project: Project) => new Map<string, ReadonlyMap<string, FileLoad>>());

/** What an agent gets, sooner or later, by path. Payload is left out, unless a real file imports it or links to it. */
export function reachedPaths(project: Project, agent: AgentModel, start: string): ReadonlyMap<string, FileLoad> {
  return cached(reachedCache(project), `${agent.id}:${start}`, () => {
    const reached = new Map<string, FileLoad>();
    for (const file of (agent.arrivals ?? agent.load)(project.snapshot, { start })) {
      const { path, status, via = path } = file;
      if (status !== "skipped" && !reached.has(path) && (reached.has(via) || !project.isPayload(via)))
        reached.set(path, file);
    }
    return reached;
  });
}

/** The same, in load order. */
export function reachedBy(project: Project, agent: AgentModel, start: string): FileLoad[] {
  return [...reachedPaths(project, agent, start).values()];
}

export interface InstructionFile extends TextFile {
  /** The agents that load it. */
  readonly agents: readonly AgentModel[];
}

/** Every instruction file that some agent in use gets. */
export const instructionFiles = oncePer((project: Project): InstructionFile[] => {
  const readers = new Map<string, Set<AgentModel>>();
  for (const agent of project.agents) {
    for (const { path } of inspectedStarts(project).flatMap((start) => reachedBy(project, agent, start))) {
      cached(readers, path, () => new Set<AgentModel>()).add(agent);
    }
  }
  return [...readers].flatMap(([path, agents]) => {
    const file = project.snapshot.read(path);
    return file ? [{ ...file, agents: [...agents] }] : [];
  });
});
