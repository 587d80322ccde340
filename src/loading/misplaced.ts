// Files that are meant for an agent, but that it never reads because of their name or their place.

import { indexBy } from "../collections.ts";
import { unsafe } from "../edits/fixes.ts";
import type { Item, ItemKind } from "../model/item.ts";
import type { FoundLoss } from "../model/losses/index.ts";
import type { Misplacement } from "../model/losses/skills.ts";
import type { Project } from "../model/project.ts";
import type { Fix } from "../model/report.ts";
import { reachedPaths } from "../model/views.ts";
import { childOf, nameOf, parentOf, ROOT } from "../snapshot/paths.ts";
import type { Snapshot } from "../snapshot/snapshot.ts";
import { AGENTS_MD } from "./names.ts";
import { directoriesHolding } from "./walk.ts";

export interface Misplaced {
  readonly path: string;
  readonly mistake: Misplacement;
  /** Where it would be read as it is. */
  readonly proper?: string;
  /** The files around it belong to it, as a skill's do. */
  readonly takesFolder?: boolean;
}

/** The files in a directory that have one of these names in another letter case. */
export function miscased(snapshot: Snapshot, directory: string, names: readonly string[]): Misplaced[] {
  // To list the directory would make the hook lint for every file that is added to it.
  const byFolder = snapshot.memo(`any case:${names}`, () => indexBy(snapshot.matchingNames(names, "i"), parentOf));
  return (byFolder.get(snapshot.resolve(directory).path) ?? []).map(nameOf).flatMap((found) => {
    const name = names.find((known) => known !== found && known.toLowerCase() === found.toLowerCase());
    if (name === undefined) return [];
    const mistake = { kind: "letter-case", name, isLookedUp: true } as const;
    return [{ path: childOf(directory, found), mistake, proper: childOf(directory, name) }];
  });
}

/** Looks only at the root, since docs/agents.md is just a page about agents. An imported file has its name on purpose. */
export function miscasedGuide(project: Project, name: string): FoundLoss<"misplaced">[] {
  const isImported = ({ path }: Misplaced): boolean =>
    project.agents.some(({ id }) => reachedPaths(project, id, ROOT).get(path)?.via !== undefined);
  return lossesOfMisplaced(
    project,
    miscased(project.snapshot, ROOT, [name]).filter((file) => !isImported(file)),
  );
}

/**
 * A guide at the root that the agent reads only at `proper`. If that exists too, the root's is taken for a spare or a
 * sample.
 */
export function guideOutsideFolder(project: Project, proper: string): FoundLoss<"misplaced">[] {
  const file = { path: nameOf(proper), mistake: { kind: "other-file", file: proper }, proper } as const;
  return project.snapshot.entry(proper) ? [] : lossesOfMisplaced(project, [file]);
}

/** Templates and fixtures are left out, and so is a file that a symlink already brings to its proper place. */
export function lossesOfMisplaced(
  { snapshot, isPayload }: Project,
  files: Iterable<Misplaced>,
): FoundLoss<"misplaced">[] {
  return [...files].flatMap((file) => {
    const { path, mistake, proper } = file;
    const real = snapshot.resolve(path);
    const occupant = proper === undefined ? undefined : snapshot.resolve(proper);
    if (real.kind !== "file" || occupant?.path === real.path || isPayload(path)) return [];
    const { move, fix } = proper !== undefined && occupant?.kind === "missing" ? moveTo(snapshot, file, proper) : {};
    return [{ at: { path }, data: { mistake, proper, real: real.path === path ? undefined : real.path, move }, fix }];
  });
}

function moveTo(
  snapshot: Snapshot,
  file: Misplaced,
  proper: string,
): { move?: { from: string; to: string }; fix?: Fix } {
  const from = file.takesFolder ? parentOf(file.path) : file.path;
  const to = file.takesFolder ? parentOf(proper) : proper;
  if (file.takesFolder && snapshot.writeBlocker(from, "move")) return {};
  const paths = file.takesFolder ? snapshot.walk(from) : [from];
  const changes = paths.map((path) => ({ kind: "rename", path, to: to + path.slice(from.length) }) as const);
  return changes.some((change) => snapshot.entry(change.to)) ? {} : { move: { from, to }, fix: unsafe(...changes) };
}

export function misplacedItem({ path, mistake, proper }: Misplaced, kind: ItemKind): Item {
  const isRenamed = proper !== undefined && parentOf(proper) === parentOf(path);
  const reason = isRenamed
    ? ({ cause: "wrong-name", proper: nameOf(proper) } as const)
    : ({ cause: "wrong-place", proper: mistake.kind === "other-file" ? mistake.file : proper } as const);
  return { kind, path, name: path, status: "skipped", reason, text: "" };
}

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
