// Finds the AGENTS.md files whose text an agent does not get in any form.

import { withoutComments } from "../formats/markdown.ts";
import type { AgentModel, Project } from "../model/project.ts";
import { reachedPaths } from "../model/views.ts";
import { chainTo, childOf, nameOf, parentOf, ROOT } from "../snapshot/paths.ts";
import type { Snapshot, TextFile } from "../snapshot/snapshot.ts";
import { isCopyOf } from "./copy.ts";
import { sourceOfGenerated } from "./generated.ts";
import { AGENTS_MD } from "./names.ts";
import { onlyPointsTo } from "./pointer.ts";

export interface Missed {
  /** As the agent would open it. */
  readonly path: string;
  readonly start: string;
}

/** Each AGENTS.md on the way to a start directory that is missed, with the first start that misses it. */
export function* missedAgentsMds(project: Project, agent: AgentModel): Generator<Missed> {
  const seen = new Set<string>();
  for (const start of project.startDirs) {
    for (const path of chainTo(start).map((directory) => childOf(directory, AGENTS_MD))) {
      if (seen.has(path) || !isMissed(project, agent, { path, start })) continue;
      seen.add(path);
      yield { path, start };
    }
  }
}

export function isMissed(project: Project, agent: AgentModel, { path, start }: Missed): boolean {
  const { snapshot } = project;
  const file = project.isPayload(path) ? undefined : snapshot.read(path);
  if (!file || !withoutComments(file.content.text).trim()) return false;
  if (reachedPaths(project, agent.id, start).has(file.path)) return false;
  // A copy that arrives only in some other directory is no stand-in.
  return ![...reachedPaths(project, agent.id, start).values()]
    .filter((load) => load.status === "loaded" || parentOf(load.via ?? load.path) === parentOf(path))
    .flatMap((load) => snapshot.read(load.path) ?? [])
    .some((other) => standsIn(snapshot, other, file));
}

/** Whether whoever has read `other` has no need of `file`. */
export function standsIn(snapshot: Snapshot, other: TextFile, file: TextFile): boolean {
  if (other.path === file.path || isCopyOf(other.content, file.content)) return true;
  // It points to the other file, or both point to CLAUDE.md.
  if (onlyPointsTo(file.content.text, nameOf(other.path))) return true;
  if (onlyPointsTo(file.content.text, "CLAUDE.md") && other.content.text.includes("CLAUDE.md")) return true;
  // A generator writes each agent's file from the same sources, whatever it makes of them.
  return [other, file].every(({ path }) => sourceOfGenerated(snapshot, path) !== undefined);
}

/** ", started in pkg," where that matters. */
export function startedIn(start: string): string {
  return start === ROOT ? "" : `, started in ${start},`;
}
