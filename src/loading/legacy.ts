import { unsafe } from "../edits/fixes.ts";
import type { FoundLoss } from "../model/losses/index.ts";
import type { Project } from "../model/project.ts";
import { childOf } from "../snapshot/paths.ts";
import { AGENTS_MD } from "./names.ts";
import { directoriesHolding } from "./walk.ts";

/** A file under a name that an agent keeps only for old projects. A symlink there is a courtesy to old versions. */
export function legacyPath({ snapshot, isPayload }: Project, path: string, to: string): FoundLoss<"legacy-place">[] {
  if (snapshot.entry(path)?.kind !== "file" || isPayload(path)) return [];
  const isFree = !snapshot.entry(to);
  return [{ at: { path }, data: { to, isFree }, fix: isFree ? unsafe({ kind: "rename", path, to }) : undefined }];
}

/** For a name that holds plain, always-on text, as AGENTS.md does. */
export function legacyName(project: Project, name: string): FoundLoss<"legacy-place">[] {
  return directoriesHolding(project.snapshot, [name]).flatMap((directory) =>
    legacyPath(project, childOf(directory, name), childOf(directory, AGENTS_MD)),
  );
}
