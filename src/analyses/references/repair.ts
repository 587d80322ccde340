// Describes a stale reference and builds its fix. Also checks whether its line may be telling of the past, in which case the
// fix is not safe.

import { cached, oncePer } from "../../collections.ts";
import { edit, proved, replace } from "../../edits/fixes.ts";
import { lineOf } from "../../edits/lines.ts";
import type { ItemKind } from "../../model/item.ts";
import type { DatedCommit } from "../../model/project.ts";
import type { Fix, Proof } from "../../model/report.ts";
import type { Content } from "../../snapshot/content.ts";
import { nameOf } from "../../snapshot/paths.ts";
import type { Snapshot } from "../../snapshot/snapshot.ts";
import { linesOf, type Span } from "../../text/text.ts";
import type { Runner } from "./commands.ts";
import { isLineOlderThan, type Moment } from "./moments.ts";
import { targetOf } from "./paths.ts";
import { basesOf, isIgnored, mayResolve, type Referrer, referencesOn } from "./places.ts";
import type { Reference } from "./references.ts";
import { manifestsFor, mayWork } from "./tasks.ts";

export interface Staleness {
  /** "displaced" is a target that has stayed while the file that names it has moved. */
  readonly cause:
    | "moved"
    | "displaced"
    | "deleted"
    | "dead-link"
    | "unadded"
    | "task-renamed"
    | "task-removed"
    | "name-renamed"
    | "name-removed"
    | "not-shipped";
  /** The path that it led to, or the file that defined the task or the name. */
  readonly target: string;
  readonly runner?: Runner;
  /** What a name stood for. */
  readonly kind?: ItemKind;
  /** What has moved or gone as a whole: the target, or a folder above it. */
  readonly folder?: { readonly from: string; readonly to?: string };
  /** The new path, or the new name. */
  readonly successor?: string;
  /** The commit that did it, unless that is yet to be made. */
  readonly commit?: DatedCommit;
  /** What the fix writes in the reference's place. */
  readonly proper?: string;
  readonly fix?: Fix;
}

export interface StaleReference extends Staleness {
  readonly path: string;
  readonly span: Span;
  readonly written: string;
}

/** @internal Builds the fix, which also updates a link's text if that repeats the path. `move` is relative to the root. */
export function rewritten(
  { path }: Referrer,
  reference: Reference,
  proper: string | undefined,
  proof?: Proof,
  move?: { readonly from: string; readonly to: string },
): Pick<Staleness, "proper" | "fix"> {
  if (proper === undefined) return {};
  const edits = [replace(reference.span, proper)];
  const label = "label" in reference ? reference.label : undefined;
  const newLabel = label && labelAfter(label.text, reference.written, proper, move);
  if (label && newLabel && newLabel !== label.text) edits.unshift(replace(label, newLabel));
  return { proper, fix: proved(proof, edit(path, ...edits)) };
}

function labelAfter(label: string, written: string, proper: string, move = { from: "", to: "" }): string {
  if (label === nameOf(proper)) return label;
  if (label === written) return proper;
  if (label === move.from) return move.to;
  // A bare word, such as "docs", may be just a word.
  const isEndOfPath = /[./]/.test(label) && move.from.endsWith(`/${label}`);
  return isEndOfPath ? move.to.split("/").slice(-label.split("/").length).join("/") : label;
}

/**
 * @internal Whether the reference's line gave directions that held until the step at `index`, and has not been touched since.
 * A line that already named something dead, or stands under a release's heading, tells of the past.
 */
export function wasCurrentUntil(file: Referrer, reference: Reference, moment: Moment, index: number): boolean {
  if (!isLineOlderThan(moment.timeline, file, reference, index)) return false;
  const line = lineOf(file.content, reference.span.start);
  if (file.runsIn !== undefined) return true;
  if (isInLog(file, reference)) return false;
  const then = moment.timeline.before(index);
  const byFile = then.memo(line, () => new Map<string, boolean>());
  return !cached(byFile, file.path, () => namesDead(then, { ...file, path: moment.path }, referencesOn(file, line)));
}

function namesDead(snapshot: Snapshot, file: Referrer, references: readonly Reference[]): boolean {
  const isLivePath = (each: Reference): boolean =>
    each.kind !== "command" && mayResolve(snapshot, each, basesOf(file, each));
  // A path with a space in it is also read as words, of which the last ends where it does.
  const liveEnds = new Set(references.filter(isLivePath).map(({ span }) => span.end));
  return references.some((each) => !liveEnds.has(each.span.end) && isDead(snapshot, file, each));
}

/**
 * Takes a task, or a path that is known not to resolve. Code that only looks like a path, as `origin/main` does, is not
 * dead.
 */
function isDead(snapshot: Snapshot, file: Referrer, reference: Reference): boolean {
  const bases = basesOf(file, reference);
  if (reference.kind === "command") {
    const manifests = manifestsFor(snapshot, reference, bases);
    return !reference.isShorthand && manifests.length > 0 && !mayWork(manifests, reference.written);
  }
  const { kind, path } = reference;
  const isPath = kind === "link" || /^[^\s/@]\S*\/(?:\S*\.[a-z]\w*)?$/i.test(path);
  return isPath && !bases.some((base) => isIgnored(snapshot, targetOf(reference, base)));
}

/** @internal */
export function isInLog({ content }: Referrer, { span }: Reference): boolean {
  return datedLinesIn(content).has(lineOf(content, span.start).start);
}

const HEADING = /^(#{1,6})[ \t]/;
const DATE = String.raw`\d{4}[-/年]\d\d?[-/月]\d\d?`;
const RELEASE_HEADING = new RegExp(
  String.raw`${DATE}|^#+[ \t]+(?:\[?v\d+\.\d|\[\d+\.\d|\d+\.\d+\.\d+(?:\s*$|\s+[-–—(]))`,
);
const DATED_ENTRY = new RegExp(String.raw`^[\s|*[(-]{0,10}${DATE}`);

/** Where the lines of a log start: those that begin with a date, and those under a version or a date as a heading. */
const datedLinesIn = oncePer(({ text }: Content): ReadonlySet<number> => {
  const starts = new Set<number>();
  let releaseLevel = Infinity;
  for (const line of linesOf(text)) {
    const level = HEADING.exec(line.text)?.[1]?.length;
    if (level !== undefined && level <= releaseLevel) releaseLevel = RELEASE_HEADING.test(line.text) ? level : Infinity;
    if (releaseLevel < Infinity || DATED_ENTRY.test(line.text)) starts.add(line.start);
  }
  return starts;
});
