// Finds the AGENTS.md files whose text an agent does not get, or gets only as a copy.

import type { AgentId } from "../../model/agent-id.ts";
import type { Project } from "../../model/project.ts";
import { reachedPaths } from "../../model/views.ts";
import { oncePer } from "../../snapshot/memo.ts";
import { namePattern } from "../../snapshot/names.ts";
import { chainTo, childOf, nameOf, parentOf } from "../../snapshot/paths.ts";
import type { TextFile } from "../../snapshot/snapshot.ts";
import { withoutComments } from "../../text/markdown.ts";
import { isGenerated, isGeneratedFrom } from "../generated.ts";
import { AGENTS_MD } from "../names.ts";
import { holdsMostOf } from "./copy.ts";
import { onlyPointsTo } from "./pointer.ts";

export interface Miss {
  /** As the agent would open it. */
  readonly guide: string;
  readonly start: string;
}

/** Each AGENTS.md on the way to a start directory that is missed, with the first start that misses it. */
export function missedOnTheWay(project: Project, isLost: (miss: Miss) => boolean): Miss[] {
  const missed = new Map<string, Miss>();
  for (const start of project.startDirs) {
    for (const guide of chainTo(start).map((directory) => childOf(directory, AGENTS_MD))) {
      if (!missed.has(guide) && isLost({ guide, start })) missed.set(guide, { guide, start });
    }
  }
  return [...missed.values()];
}

/** Whether an agent gets neither the guide nor anything that stands in for it. */
export function isMissed(project: Project, id: AgentId, miss: Miss): boolean {
  const file = unreadGuide(project, id, miss);
  return file !== undefined && !readInstead(project, id, miss).some((other) => standsIn(project, other, file));
}

/** The guide, if it has text and the agent does not get it. */
export function unreadGuide(project: Project, id: AgentId, { guide, start }: Miss): TextFile | undefined {
  const file = project.isPayload(guide) ? undefined : project.snapshot.read(guide);
  const hasText = file && withoutComments(file.content.text).trim();
  return hasText && !reachedPaths(project, id, start).has(file.path) ? file : undefined;
}

/** What the agent gets wherever the guide applies. A file that arrives only in some other directory is no stand-in. */
export function readInstead(project: Project, id: AgentId, { guide, start }: Miss): TextFile[] {
  return [...reachedPaths(project, id, start).values()]
    .filter(({ status, via, path }) => status === "loaded" || parentOf(via ?? path) === parentOf(guide))
    .flatMap(({ path }) => project.snapshot.read(path) ?? []);
}

/** Whether whoever has read `other` has no need of `file`. */
export function standsIn(project: Project, other: TextFile, file: TextFile): boolean {
  if (other.path === file.path || holdsMostOf(other.content, file.content)) return true;
  if (defersTo(file, nameOf(other.path))) return true;
  const isCommonTarget = (name: string): boolean =>
    name !== AGENTS_MD && other.content.text.includes(name) && onlyPointsTo(file.content.text, name);
  if (project.knownAgents.some(({ guides }) => guides.some(isCommonTarget))) return true;
  // A generator writes each agent's file from the same sources, whatever it makes of them.
  return isGenerated(project, other.path) && isGenerated(project, file.path);
}

/** Whether a guide has nothing to add to the file called `name`: it points there, or is generated from it. */
export function defersTo({ content }: TextFile, name: string): boolean {
  return onlyPointsTo(content.text, name) || isGeneratedFrom(content, name);
}

/** Whether a directory is, or lies in, a folder such as `.codex`. A guide there is that agent's, not a package's. */
export function isAgentFolder({ knownAgents }: Project, directory: string): boolean {
  return agentFolders(knownAgents).test(directory);
}

const agentFolders = oncePer(
  (agents: Project["knownAgents"]): RegExp =>
    namePattern([".agents/", ...agents.flatMap(({ signs }) => signs.filter((sign) => sign.endsWith("/")))]),
);
