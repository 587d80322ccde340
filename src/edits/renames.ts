// Finds where a change has moved a file, and whether the move is sure enough for a fix to follow it safely.

import { cached, oncePer } from "../collections.ts";
import type { Diff, Project, Step } from "../model/project.ts";
import type { Fix, Location } from "../model/report.ts";
import { chainTo, joinPath, nameOf, parentOf } from "../snapshot/paths.ts";
import type { Snapshot } from "../snapshot/snapshot.ts";
import type { Line } from "../text/text.ts";
import { hasLine, lineOf, namesPlace } from "./lines.ts";

/** Git pairs files from 50%. Below this, a file with a new name may be another file that is much alike. */
const SURE_SIMILARITY = 90;
/** Any two files as small as this may be equal: `{}`, a version number. */
const TRIVIAL_BYTES = 12;
/** Two files this small, with the same name in different folders, may be equal by chance: a one-line `index.ts`. */
const ONE_LINER_BYTES = 48;
/** Up to this size a file may be boilerplate that every module has, such as a licence header or a list of exports. */
const BOILERPLATE_BYTES = 1024;

/** What people call a folder, or add to a name, to keep a file without using it. */
const SET_ASIDE =
  /^(?:archive[ds]?|attic|backups?|bak|deprecated|disabled|example|obsolete|old|retired|sample|unused)$/i;

/** When a whole folder has moved, at most this many of its files are checked for one whose own move is certain. */
const FILES_TO_SAMPLE = 50;

export interface Move {
  readonly to: string;
  /** The safety of a fix that follows this move. */
  readonly safety: Fix["safety"];
  /** @internal For `proved()`. Undefined if the move, or the reference, is in doubt. */
  readonly proof?: "followed";
}

export function moveTo(to: string, isProved: boolean): Move {
  return isProved ? { to, safety: "safe", proof: "followed" } : { to, safety: "unsafe" };
}

/**
 * Where the change has moved a file or a whole folder. Git is asked only if the change took that path away.
 * `at` is where the reference stands. If it is given, the fix is safe only on a line that the change left alone.
 */
export function followRename({ snapshot, diff }: Project, path: string, at?: Location): Move | undefined {
  if (!diff || snapshot.resolve(path).kind !== "missing") return undefined;
  const move = moveIn(stepOf(diff), path);
  if (!move?.proof || !at) return move;
  // A line that was written with the rename in view, or that names both places, may mean the old one.
  const line = unchangedLineAt(snapshot, diff, at);
  return moveTo(move.to, line !== undefined && !namesPlace(line, move.to, path));
}

/** Like `followRename`, for a path that is relative to the file at `at`. That file may itself be what has moved. */
export function followRelative(project: Project, at: Location, written: string): Move | undefined {
  const { diff, snapshot } = project;
  if (!diff) return undefined;
  const former = formerPathOf(stepOf(diff), at.path);
  const target = joinPath(parentOf(former), written);
  const isIn = (files: Snapshot): boolean => ["file", "directory"].includes(files.resolve(target).kind);
  if (former === at.path || !isIn(diff.base.snapshot) || !isIn(snapshot)) return followRename(project, target, at);
  return moveTo(target, !diff.renames().get(former)?.isGuess && unchangedLineAt(snapshot, diff, at) !== undefined);
}

function unchangedLineAt(snapshot: Snapshot, diff: Diff, { path, span }: Location): Line | undefined {
  const content = snapshot.node(path)?.content;
  const line = content && lineOf(content, span?.start ?? 0);
  const before = diff.base.snapshot.node(formerPathOf(stepOf(diff), path))?.content;
  return line && hasLine(before, line) ? line : undefined;
}

/** @internal The change of `--staged` or `--since`, as one step of history. */
export const stepOf = oncePer(
  (diff: Diff): Step => ({
    paths: diff.paths,
    renames: diff.renames,
    before: () => diff.base.snapshot,
    contentBefore: (path) => diff.base.snapshot.read(path)?.content,
  }),
);

/** @internal The path that a file had before a step. */
export function formerPathOf(step: Step, path: string): string {
  if (step.paths.get(path) !== "added" || !deletesAny(step)) return path;
  return oldPathsOf(step.renames()).get(path) ?? path;
}

const deletesAny = oncePer(({ paths }: Step) => [...paths.values()].includes("deleted"));
const oldPathsOf = oncePer(
  (renames: ReturnType<Step["renames"]>) => new Map([...renames].map(([from, { to }]) => [to, from])),
);

/** @internal Where one step took a file, a whole folder, or the submodule that holds a path. */
export function moveIn(step: Step, path: string): Move | undefined {
  const gone = chainTo(path).find((each) => step.paths.get(each) === "deleted");
  if (gone === undefined) return folderMove(step, path);
  const move = fileMove(step, gone);
  return move && { ...move, to: move.to + path.slice(gone.length) };
}

function fileMove(step: Step, from: string): Move | undefined {
  const rename = step.renames().get(from);
  if (!rename) return undefined;
  const { to, similarity, isGuess } = rename;
  const keepsName = nameOf(from) === nameOf(to);
  const keepsFolder = parentOf(from) === parentOf(to) && similarity >= SURE_SIMILARITY;
  const isOrdinary = (keepsName || keepsFolder) && extensionOf(from) === extensionOf(to) && !isSetAside(from, to);
  return moveTo(to, !isGuess && isOrdinary && isUnlikelyCoincidence(step, from, to));
}

function extensionOf(path: string): string {
  return /\.[^./]*$/.exec(path)?.[0] ?? "";
}

/**
 * Whether the move retires the file, as into `archive/`. Its old path is then free for a new file, which a reference may
 * mean.
 */
function isSetAside(from: string, to: string): boolean {
  const marksIn = (path: string): number => path.split(/[/._ -]/).filter((part) => SET_ASIDE.test(part)).length;
  return gainsSuffix(from, to) || marksIn(to) > marksIn(from);
}

/** Whether a name gains a dotted part, as in `app.dist.json` or `hooks.off/`. */
function gainsSuffix(from: string, to: string): boolean {
  const oldNames = from.split("/");
  const newNames = to.split("/");
  const at = oldNames.findIndex((name, index) => name !== newNames[index]);
  const oldParts = (oldNames[at] ?? "").split(".");
  const newParts = (newNames[at] ?? "").split(".");
  return newParts.length > oldParts.length && oldParts.every((part) => newParts.includes(part));
}

/** Git also pairs a deleted file with an unrelated new one that happens to say the same. */
function isUnlikelyCoincidence(step: Step, from: string, to: string): boolean {
  const before = step.before();
  if (before.entry(from)?.kind !== "file") return true;
  const size = step.contentBefore(from)?.size ?? 0;
  if (size >= BOILERPLATE_BYTES) return true;
  const folder = parentOf(from);
  if (folder === parentOf(to)) return size >= TRIVIAL_BYTES;
  const { leaving, gaining } = tallyOf(step);
  const { paired = 0, unpaired = 0 } = leaving.get(folder) ?? {};
  // One module is deleted and another added: most of its files are new, and only the boilerplate matches.
  if (gaining.has(parentOf(to)) && (unpaired >= paired || (paired === 1 && size < ONE_LINER_BYTES))) return false;
  return size >= ONE_LINER_BYTES || destinationOf(step, folder) === parentOf(to);
}

interface Tally {
  /** By folder: how many of the files that leave it git can pair by their content, and how many it cannot. */
  readonly leaving: ReadonlyMap<string, { paired: number; unpaired: number }>;
  /** The folders that gain a file with new content. */
  readonly gaining: ReadonlySet<string>;
}

function tallyOf(step: Step): Tally {
  return step.before().memo(tallyOf, () => {
    const pairs = new Map([...step.renames()].filter(([, { similarity }]) => similarity > 0));
    const arrivals = new Set([...pairs.values()].map(({ to }) => to));
    const leaving = new Map<string, { paired: number; unpaired: number }>();
    const gaining = new Set<string>();
    for (const [path, change] of step.paths) {
      if (change === "added" && !arrivals.has(path)) gaining.add(parentOf(path));
      if (change !== "deleted") continue;
      const counts = cached(leaving, parentOf(path), () => ({ paired: 0, unpaired: 0 }));
      counts[pairs.has(path) ? "paired" : "unpaired"]++;
    }
    return { leaving, gaining };
  });
}

function folderMove(step: Step, folder: string): Move | undefined {
  const to = destinationOf(step, folder);
  if (to === undefined) return undefined;
  const before = step.before();
  const moves = before.memo(`move of ${folder}`, () =>
    before
      .walk(folder)
      .slice(0, FILES_TO_SAMPLE)
      .map((file) => fileMove(step, file)),
  );
  return moveTo(
    to,
    moves.some((move) => move?.proof),
  );
}

/**
 * The folder to which all files of `folder` have moved, keeping their relative paths. Undefined if there is no single one.
 */
function destinationOf(step: Step, folder: string): string | undefined {
  const before = step.before();
  return before.memo(`destination of ${folder}`, () => {
    const files = before.resolve(folder).path === folder ? before.walk(folder) : [];
    if (!files.every((file) => step.paths.get(file) === "deleted")) return undefined;
    const destinations = new Set<string | undefined>();
    for (const file of files) {
      const to = step.renames().get(file)?.to;
      const rest = file.slice(folder.length);
      // Git never reports an empty file, such as a .gitkeep, as renamed.
      if (to === undefined && step.renames().size && step.contentBefore(file)?.size === 0) continue;
      destinations.add(to?.endsWith(rest) ? to.slice(0, -rest.length) : undefined);
    }
    return destinations.size === 1 ? [...destinations][0] : undefined;
  });
}
