// Files and folders that were there, and are no longer.

import { SKILL_MD } from "../../loading/definitions/skill-files.ts";
import { exists } from "../../loading/walk.ts";
import { chainTo, childOf, isWithin, nameOf, parentOf, ROOT } from "../../snapshot/paths.ts";
import type { Snapshot } from "../../snapshot/snapshot.ts";
import type { Past } from "./past.ts";
import { DOTTED, type PathReference, rewrite, targetOf } from "./paths.ts";
import { basesOf, type Holder, isIgnored, mayResolve, namesakesOf } from "./places.ts";
import { repairOf, type Staleness, tellsOfMove } from "./staleness.ts";

export function lostPath(
  holder: Holder,
  reference: PathReference,
  { timeline, momentOf }: Past,
): Staleness | undefined {
  const { now } = holder;
  const bases = basesOf(holder, reference);
  const mayHaveGone = timeline.goneNames.has(nameOf(targetOf(reference, ROOT))) || timeline.mayHaveMoved(holder.path);
  const moment = mayHaveGone && !mayResolve(now, reference, bases) ? momentOf(holder, reference) : undefined;
  if (!moment) return undefined;

  const then = timeline.before(moment.index);
  const base = basesOf({ ...holder, path: moment.holder }, reference).find((each) =>
    exists(then, targetOf(reference, each)),
  );
  if (base === undefined) return undefined;
  const { kind, path: target } = then.resolve(targetOf(reference, base));
  if (isIgnored(now, target) || mayMeanOther(then, reference, base, target)) return undefined;
  const isAboutHere =
    !holder.isShipped || reference.kind === "link" || reference.isAnchored || base === parentOf(moment.holder);
  if (!isAboutHere && !reference.path.includes("/")) return undefined;

  const { step, move } = timeline.fateOf(target, moment.index, now);
  const facts = { target, commit: step?.commit };
  // A folder in code may be where files are to go, and a line that is reworded may tell of the deletion.
  const isMissed = reference.kind === "link" || (kind === "file" && !moment.isReworded);
  if (!move) return isMissed ? { cause: "deleted", ...facts } : undefined;
  const isDisplaced = move.to === target;
  const wasFromHolder = base === parentOf(moment.holder) && !reference.path.startsWith("/");
  // Any folder above may have a CHANGELOG.md, which the text never meant.
  if (isDisplaced && !wasFromHolder && !reference.path.includes("/")) return undefined;
  const staysRelative = wasFromHolder && (reference.kind === "link" || DOTTED.test(reference.path));
  const home = bases.includes(base) ? base : bases.find((each) => isWithin(move.to, each));
  const text = rewrite(reference, staysRelative || home === undefined ? parentOf(holder.path) : home, move.to);
  if (text !== undefined && tellsOfMove(holder.content, reference, text)) return undefined;
  // A skill that is given a file may be there to put it back where it was.
  const isPacked = reference.kind !== "link" && isSkillsOwn(now, move.to) && !isSkillsOwn(then, target);
  const isMeant = isAboutHere && !isPacked && !isSetAside(target, move.to) && (staysRelative || !isDisplaced);
  const repair = repairOf(reference, text, isMeant ? move.safety : "unsafe", [target, move.to]);
  return { cause: isDisplaced ? "displaced" : "moved", ...facts, successor: move.to, repair };
}

/** Whether code may match a path only by chance: as the command `/review`, the route `/docs` or any `index.ts` would. */
function mayMeanOther(then: Snapshot, reference: PathReference, base: string, target: string): boolean {
  const { kind, path, isAnchored } = reference;
  if (kind === "link" || isAnchored) return false;
  if (path.startsWith("/")) return !path.endsWith("/") && !(then.entry(target) && /[./]/.test(path.slice(1)));
  return !path.includes("/") && (!then.entry(target) || namesakesOf(then, base, target).length > 1);
}

function isSkillsOwn(snapshot: Snapshot, path: string): boolean {
  const folders = chainTo(parentOf(path)).slice(1);
  return nameOf(path) !== SKILL_MD && folders.some((folder) => snapshot.entry(childOf(folder, SKILL_MD)));
}

/** As `.env` is when it becomes `.env.example`: the text may still mean a file of the old name. */
function isSetAside(from: string, to: string): boolean {
  return nameOf(from).includes(".") && nameOf(to).includes(`${nameOf(from)}.`);
}
