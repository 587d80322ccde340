// Finds references to files and folders that have since been moved or deleted.

import { lineOf, namesPlace } from "../../edits/lines.ts";
import { SKILL_MD } from "../../loading/definitions/skill-files.ts";
import { chainTo, childOf, isWithin, leavesRepository, nameOf, parentOf, ROOT } from "../../snapshot/paths.ts";
import type { Snapshot } from "../../snapshot/snapshot.ts";
import { type Moment, momentsOf } from "./moments.ts";
import { DOTTED, type PathReference, rewrite, targetOf } from "./paths.ts";
import { basesOf, isIgnored, mayResolve, namesakesOf, type Referrer } from "./places.ts";
import { holdsReference } from "./references.ts";
import { rewritten, type Staleness, wasCurrentUntil } from "./repair.ts";
import type { Timeline } from "./timeline.ts";

/** Where a reference led at some moment. */
interface OldTarget {
  /** The folder from which it was read. */
  readonly base: string;
  readonly path: string;
  readonly isFolder: boolean;
}

export function stalePath(file: Referrer, reference: PathReference, timeline: Timeline): Staleness | undefined {
  const names = targetOf(reference, ROOT).split("/");
  const mayBeStale = names.some((name) => timeline.goneNames.has(name)) || timeline.mayHaveMoved(file.path);
  // A command's few paths are always looked up, which also makes the hook watch them.
  if (!mayBeStale && !timeline.mayCross(file.path) && file.runsIn === undefined) return undefined;
  const bases = basesOf(file, reference);
  if (mayResolve(file.now, reference, bases)) return undefined;
  const moments = momentsOf(timeline, file, reference, {
    isIn: (version) => holdsReference(file, version, reference),
    // A word that may not be a path counts only if its target existed while its line did.
    removalsIn: (within) =>
      (isSurelyPath(reference) ? bases : []).flatMap((base) => within.deletionsOf(targetOf(reference, base))),
  });
  for (const moment of moments) {
    const old = targetAt(moment, file, reference);
    if (old) return stalenessOf(file, reference, moment, old);
  }
  return undefined;
}

function targetAt({ timeline, index, path }: Moment, file: Referrer, reference: PathReference): OldTarget | undefined {
  const then = timeline.before(index);
  for (const base of basesOf({ ...file, path }, reference)) {
    const written = targetOf(reference, base);
    const { kind, path: real } = then.resolve(written);
    if (kind === "file" || kind === "directory") return { base, path: real, isFolder: kind === "directory" };
    // We cannot look into a submodule, so the path is taken at its word.
    if (kind === "unknown" && isWithin(written, real)) return { base, path: written, isFolder: false };
  }
  return undefined;
}

function stalenessOf(file: Referrer, reference: PathReference, moment: Moment, old: OldTarget): Staleness | undefined {
  const { now } = file;
  const { timeline } = moment;
  const then = timeline.before(moment.index);
  const target = old.path;
  const isLink = reference.kind === "link";
  const isBare = !reference.path.includes("/");
  const wasFromOwnFolder = old.base === parentOf(moment.path) && !reference.path.startsWith("/");
  const isAboutHere = !file.isShipped || isLink || reference.anchor !== undefined || wasFromOwnFolder;
  if (isIgnored(now, target) || matchesByChance(then, reference, old) || (isBare && !isAboutHere)) return undefined;

  const { index = moment.index, lastIndex = index, move } = timeline.fateOf(target, moment.index, now);
  const isDisplaced = move?.to === target;
  const found = { target, commit: isDisplaced ? undefined : timeline.steps[move ? index : lastIndex]?.commit };
  // A folder in code may be where files are to go.
  if (!move)
    return isLink || !(old.isFolder || moment.mayTellOfDeletion)
      ? { cause: "deleted", ...found, folder: goneFolderOf(now, target) }
      : undefined;
  // A later line that says `docs/` may mean any folder of that name.
  if (moment.mayTellOfDeletion && !isLink && /^[^/]*\/$/.test(reference.path)) return undefined;
  // Any folder above may have a CHANGELOG.md, which the text never meant.
  if (isDisplaced && isBare && !wasFromOwnFolder) return undefined;
  // `/img/logo.png` is still the address of a file that has moved to public/img/.
  if (!isLink && reference.path.startsWith("/") && move.to.endsWith(reference.path)) return undefined;
  if (movedWithItsDirectory(reference, old, move.to)) return undefined;

  const staysRelative = wasFromOwnFolder && (isLink || DOTTED.test(reference.path));
  const bases = basesOf(file, reference);
  const home = bases.includes(old.base) ? old.base : bases.find((each) => isWithin(move.to, each));
  const base = staysRelative || home === undefined ? parentOf(file.path) : home;
  const proper = rewrite(reference, base, move.to, now.entry(move.to)?.executable);
  const line = lineOf(file.content, reference.span.start);
  const tellsOfMove = namesPlace(line, move.to, target) || namesPlace(line, proper ?? "", reference.path);
  if (tellsOfMove && !isLink) return undefined;

  // A file that moved into a skill may be a template, which the skill copies back to the old path.
  const isTakenIntoSkill = !isLink && isInSkill(now, move.to) && !isInSkill(then, target);
  const meansNewPlace = isAboutHere && !tellsOfMove && !isTakenIntoSkill && (staysRelative || !isDisplaced);
  const isProved = meansNewPlace && isSurelyPath(reference) && wasCurrentUntil(file, reference, moment, index);
  return {
    cause: isDisplaced ? "displaced" : "moved",
    ...found,
    successor: move.to,
    folder: isDisplaced ? undefined : movedFolderOf(now, target, move.to),
    ...rewritten(file, reference, proper, isProved ? move.proof : undefined, { from: target, to: move.to }),
  };
}

/** The outermost folder above a path, or the path itself, that is no longer there. */
function goneFolderOf(now: Snapshot, path: string): Staleness["folder"] {
  const from = chainTo(path).find((each) => now.resolve(each).kind === "missing");
  return from === undefined ? undefined : { from };
}

/** The outermost folder that is gone, and below which the path is as it was. */
function movedFolderOf(now: Snapshot, path: string, to: string): Staleness["folder"] {
  const from = chainTo(path).find(
    (each) => now.resolve(each).kind === "missing" && to.endsWith(path.slice(each.length)),
  );
  return from === undefined ? undefined : { from, to: to.slice(0, to.length - (path.length - from.length)) };
}

/** A program reads it, or it is set as code and has a folder in it. From "/" it may also be an address. */
function isSurelyPath({ kind, path, anchor, isInRemark }: PathReference): boolean {
  if (kind === "link" || kind === "mention") return true;
  return !isInRemark && (anchor !== undefined || (path.includes("/") && !path.startsWith("/")));
}

/** Whether the text may match an old path only by chance, like the command `/review`, `GET /api/users/` or `index.ts`. */
function matchesByChance(then: Snapshot, reference: PathReference, old: OldTarget): boolean {
  const { kind, path, anchor, isDirectory } = reference;
  if (kind === "link" || anchor) return false;
  if (path.startsWith("/")) return kind !== "span" || old.isFolder || !/.\/.*\.\w+$/.test(path);
  if (path.includes("/") || isDirectory) return false;
  return old.isFolder || namesakesOf(then, old.base, old.path).length > 1;
}

/** After `cd web`, `./dev.sh` is still right once `web` has moved. It is the `cd` that is stale. */
function movedWithItsDirectory({ directory }: PathReference, old: OldTarget, to: string): boolean {
  if (directory === undefined) return false;
  const folder = targetOf({ path: directory }, old.base);
  return !leavesRepository(folder) && folder !== old.base && isWithin(old.path, folder)
    ? to.endsWith(old.path.slice(folder.length)) && !isWithin(to, folder)
    : false;
}

function isInSkill(snapshot: Snapshot, path: string): boolean {
  const folders = chainTo(parentOf(path)).slice(1);
  return nameOf(path) !== SKILL_MD && folders.some((folder) => snapshot.entry(childOf(folder, SKILL_MD)));
}
