import { exists } from "../loading/walk.ts";
import type { Project } from "../model/project.ts";
import { joinPath, parentOf } from "../snapshot/paths.ts";
import { followRename, type Move } from "./renames.ts";

/** What a relative path that no longer resolves led to, where it is now. Its target may have moved, or the file that holds it. */
export function followRelative(project: Project, holder: string, written: string): Move | undefined {
  const { diff, snapshot } = project;
  if (!diff) return undefined;
  const renames = diff.paths.get(holder) === "added" ? [...diff.renames()] : [];
  const [former = holder] = renames.find(([, { to }]) => to === holder) ?? [];
  const target = joinPath(parentOf(former), written);
  const hasStayed = former !== holder && exists(diff.base.snapshot, target) && exists(snapshot, target);
  return hasStayed ? { to: target, safety: "safe" } : followRename(project, target);
}
