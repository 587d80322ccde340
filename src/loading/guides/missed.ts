// Finds the AGENTS.md files whose text an agent does not get, or gets only as a copy.

import { indexBy, oncePer } from "../../collections.ts";
import type { AgentId } from "../../model/descriptor.ts";
import type { Item } from "../../model/item.ts";
import type { Project } from "../../model/project.ts";
import { reachedPaths } from "../../model/views.ts";
import { chainTo, childOf, homeOfFile, nameOf, ROOT } from "../../snapshot/paths.ts";
import type { TextFile } from "../../snapshot/snapshot.ts";
import { withoutComments } from "../../text/markdown.ts";
import { areKeptApart, audienceOf } from "../audience.ts";
import { isGenerated, isGeneratedFrom } from "../generated.ts";
import { AGENTS_MD } from "../names.ts";
import { holdsMostOf } from "./copy.ts";
import { onlyPointsTo } from "./pointer.ts";

/** An AGENTS.md, as an agent would open it, and the directory in which that agent starts. */
export interface GuideFromStart {
  readonly guide: string;
  readonly start: string;
}

/** Each AGENTS.md on the way to a start directory that is missed, with the first start that misses it. */
export function missedOnTheWay(project: Project, isLost: (expected: GuideFromStart) => boolean): GuideFromStart[] {
  const missed = new Map<string, GuideFromStart>();
  for (const start of project.startDirs) {
    for (const guide of chainTo(start).map((directory) => childOf(directory, AGENTS_MD))) {
      if (!missed.has(guide) && isLost({ guide, start })) missed.set(guide, { guide, start });
    }
  }
  return [...missed.values()];
}

/** Whether an agent gets neither the guide nor anything that stands in for it. */
export function isMissed(project: Project, id: AgentId, expected: GuideFromStart): boolean {
  const file = unreadGuide(project, id, expected);
  const isOwn = (other: TextFile): boolean => homeOfFile(other.path) === homeOfFile(expected.guide);
  const replaces = (other: TextFile, guide: TextFile): boolean =>
    standsIn(project, other, guide) || (isOwn(other) && areKeptApart(project, id, guide, other.content));
  return file !== undefined && !readInstead(project, id, expected).some((other) => replaces(other, file));
}

/** The guide, if it has text and the agent does not get it. */
export function unreadGuide(project: Project, id: AgentId, { guide, start }: GuideFromStart): TextFile | undefined {
  const file = project.snapshot.read(guide);
  if (!file || reachedPaths(project, id, start).has(file.path)) return undefined;
  return audienceOf(project, guide) === "agent" && withoutComments(file.content.text).trim() ? file : undefined;
}

/** What the agent gets wherever the guide applies. A file that arrives only in some other directory is no stand-in. */
export function readInstead(project: Project, id: AgentId, { guide, start }: GuideFromStart): TextFile[] {
  const byFolder = itemsByFolder(reachedPaths(project, id, start));
  const items = [...new Set([ROOT, homeOfFile(guide)])].flatMap((folder) => byFolder.get(folder) ?? []);
  return items.flatMap(({ path }) => project.snapshot.read(path) ?? []);
}

/** What arrives at start-up, or by a pattern, is filed under the root. */
const itemsByFolder = oncePer((reached: ReadonlyMap<string, Item>) =>
  indexBy([...reached.values()], ({ status, scope, via, path }) =>
    status === "loaded" || scope ? ROOT : homeOfFile(via ?? path),
  ),
);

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
