// Files and folders that were there, and are no longer.
import { nameOf, parentOf, ROOT } from "../snapshot/paths.ts";
import type { Snapshot } from "../snapshot/snapshot.ts";
import type { Past } from "./past.ts";
import { type PathReference, rewrite, targetOf } from "./paths.ts";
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
    ["file", "directory"].includes(then.resolve(targetOf(reference, each)).kind),
  );
  if (base === undefined) return undefined;
  const { kind, path: target } = then.resolve(targetOf(reference, base));
  if (isIgnored(now, target) || isCommonName(then, reference, base, target)) return undefined;

  const { step, move } = timeline.fateOf(target, moment.index, now);
  const facts = { target, commit: step?.commit };
  // A folder that is named in code may be where files are to go. Git keeps no empty one.
  if (!move) return kind === "file" || reference.kind === "link" ? { cause: "deleted", ...facts } : undefined;
  const wasFromHolder =
    reference.kind === "link" && base === parentOf(moment.holder) && !reference.path.startsWith("/");
  const text = rewrite(reference, wasFromHolder || !bases.includes(base) ? parentOf(holder.path) : base, move.to);
  if (text !== undefined && tellsOfMove(holder.content, reference, text)) return undefined;
  const repair = repairOf(reference, text, move.safety);
  return { cause: move.to === target ? "displaced" : "moved", ...facts, successor: move.to, repair };
}

/** A bare name in code, such as `index.ts` or `build`, is one file's only if it is a file and has no namesake. */
function isCommonName(then: Snapshot, { kind, path }: PathReference, base: string, target: string): boolean {
  if (kind === "link" || path.includes("/")) return false;
  return !then.entry(target) || namesakesOf(then, base, target).length > 1;
}
