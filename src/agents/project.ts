// Questions that rules put to every agent in use.
import { oncePer } from "../snapshot/memo.ts";
import { ROOT } from "../snapshot/paths.ts";
import type { TextFile } from "../snapshot/snapshot.ts";
import type { AgentModel, FileLoad, LossCause, Project, Report } from "./model.ts";

export function* lossesOf(project: Project, cause: LossCause): Generator<Report> {
  for (const agent of project.agents) yield* agent.losses?.[cause]?.(project) ?? [];
}

/** The start directories, and the root: whatever the config says, every file is inspected from there. */
export function inspectedStarts({ startDirs }: Project): string[] {
  return [...new Set([ROOT, ...startDirs])];
}

/** What an agent gets, sooner or later, payload aside. A file that a real one imports or links to is no payload. */
export function reachedBy(project: Project, agent: AgentModel, start: string): FileLoad[] {
  const { snapshot } = project;
  const files = snapshot.memo(`arrivals:${agent.id}:${start}`, () =>
    (agent.arrivals ?? agent.load)(snapshot, { start }).filter(({ status }) => status !== "skipped"),
  );
  const reached = new Set<string>();
  const isReal = (path: string): boolean => reached.has(path) || !project.isPayload(path);
  return files.filter(({ path, via }) => isReal(via ?? path) && reached.add(path));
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
      readers.set(path, (readers.get(path) ?? new Set<AgentModel>()).add(agent));
    }
  }
  return [...readers].flatMap(([path, agents]) => {
    const file = project.snapshot.read(path);
    return file ? [{ ...file, agents: [...agents] }] : [];
  });
});
