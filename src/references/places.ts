// Where a reference is read from.

import type { AgentFile, Project } from "../model/project.ts";
import { reachedPaths } from "../model/views.ts";
import { chainTo, homeOfFile, leavesRepository, parentOf, ROOT } from "../snapshot/paths.ts";
import type { Snapshot } from "../snapshot/snapshot.ts";
import { type PathReference, targetOf } from "./paths.ts";
import type { Reference } from "./references.ts";

/** The folders of the files that import it or link to it. */
export function governedBy(project: Project, { path, agents }: AgentFile): string[] {
  const bringers = new Set([path]);
  for (const each of bringers) {
    for (const { id } of agents) bringers.add(reachedPaths(project, id, ROOT).get(each)?.via ?? each);
  }
  return [...bringers].slice(1).map(homeOfFile);
}

/** A file that holds references, where it stands now or stood then. */
export interface Holder {
  readonly path: string;
  readonly governed: readonly string[];
}

/** The folders that a reference may be read from: its file's own, those that the file governs, and each one above. */
export function basesOf({ path, governed }: Holder, { kind, written }: Reference): string[] {
  const above = chainTo(parentOf(path)).reverse();
  if (kind !== "command" && written.startsWith("/")) return [ROOT];
  // Read from every folder above, such a path would lead somewhere by chance.
  if (written.startsWith("../")) return [...new Set([parentOf(path), homeOfFile(path), ...governed])];
  return [...new Set([parentOf(path), ...governed.filter((folder) => !above.includes(folder)), ...above])];
}

/** Whether it leads to something from any base, or into a place that git cannot see, such as a submodule. */
export function mayResolve(snapshot: Snapshot, reference: PathReference, bases: readonly string[]): boolean {
  return bases
    .map((base) => targetOf(reference, base))
    .some((target) => !leavesRepository(target) && snapshot.resolve(target).kind !== "missing");
}

export function isIgnored(snapshot: Snapshot, path: string): boolean {
  return snapshot.isIgnored(path) || snapshot.isIgnored(`${path}/`);
}
