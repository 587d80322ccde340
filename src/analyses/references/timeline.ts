// The changes that led to the present, and what became of a path in them.

import { type Move, moveIn, moveTo } from "../../edits/renames.ts";
import { isProse } from "../../loading/names.ts";
import type { Step } from "../../model/project.ts";
import type { Content } from "../../snapshot/content.ts";
import { cached, oncePer } from "../../snapshot/memo.ts";
import { chainTo, nameOf } from "../../snapshot/paths.ts";
import type { Snapshot } from "../../snapshot/snapshot.ts";
import { MANIFEST_PATH } from "./tasks.ts";

/** A file as it was before a step that changed it. */
interface Version {
  readonly index: number;
  readonly step: Step;
  /** Undefined if the step added it. */
  readonly before?: Content;
}

interface Fate {
  /** The step that took it away. */
  readonly step?: Step;
  /** Undefined if it is gone for good. */
  readonly move?: Move;
}

export class Timeline {
  /** The newest first. */
  readonly #steps: readonly Step[];
  /** By path: the indexes of the steps that touch it. */
  readonly #touches = new Map<string, number[]>();
  /** By path: the indexes of the steps that delete it, or something below it. */
  readonly #deletions = new Map<string, Set<number>>();
  /** The names of all those paths. */
  readonly goneNames: ReadonlySet<string>;
  /** Whether any step changes a file that may define tasks. */
  readonly touchesManifest: boolean;

  private constructor(steps: readonly Step[]) {
    this.#steps = steps;
    for (const [index, { paths }] of steps.entries()) {
      for (const [path, change] of paths) {
        cached(this.#touches, path, () => []).push(index);
        if (change !== "deleted") continue;
        for (const each of chainTo(path).slice(1)) cached(this.#deletions, each, () => new Set<number>()).add(index);
      }
    }
    this.goneNames = new Set([...this.#deletions.keys()].map(nameOf));
    this.touchesManifest = [...this.#touches.keys()].some((path) => MANIFEST_PATH.test(path));
  }

  static readonly of = oncePer((steps: readonly Step[]) => new Timeline(steps));

  before(index: number): Snapshot {
    return this.#stepAt(index).before();
  }

  /** The newest first. All are asked for at once, so that git is run once. */
  versionsOf(path: string): Version[] {
    return (this.#touches.get(path) ?? []).map((index) => {
      const step = this.#stepAt(index);
      return { index, step, before: step.contentBefore(path) };
    });
  }

  /** Whether the file may have come from another folder. Git is not asked. */
  mayHaveMoved(path: string): boolean {
    return this.#touches.get(path)?.some((index) => mayBeRenamed(this.#stepAt(index), path)) ?? false;
  }

  /** What has become of a file or a folder since just before the step at `index`. */
  fateOf(path: string, index: number, now: Snapshot): Fate {
    let first: Step | undefined;
    let move: Move = moveTo(path, true);
    for (let at = index; at >= 0; at--) {
      if (!this.#deletions.get(move.to)?.has(at)) continue;
      const step = this.#stepAt(at);
      const isFile = step.paths.has(move.to);
      if (!isFile && (at ? this.before(at - 1) : now).resolve(move.to).kind !== "missing") continue;
      if (move.to === path) first = step;
      // What was deleted may yet come back.
      const next = isFile ? moveIn(step, move.to) : wholeMove(step, move.to);
      if (next) move = moveTo(next.to, Boolean(move.proof && next.proof));
    }
    return { step: first, move: now.resolve(move.to).kind === "missing" ? undefined : move };
  }

  #stepAt(index: number): Step {
    return this.#steps[index] as Step;
  }
}

/** The path that a file had before a step. */
export function formerPathOf(step: Step, path: string): string {
  if (!mayBeRenamed(step, path)) return path;
  return [...step.renames()].find(([, { to }]) => to === path)?.[0] ?? path;
}

const deletesProse = oncePer(({ paths }: Step): boolean =>
  [...paths].some(([path, change]) => change === "deleted" && isProse({ path })),
);

function mayBeRenamed(step: Step, path: string): boolean {
  return step.paths.get(path) === "added" && deletesProse(step);
}

/** Files that have joined a folder which was there already, as finished drafts do, have not taken their own along. */
function wholeMove(step: Step, folder: string): Move | undefined {
  const move = moveIn(step, folder);
  return move && step.before().resolve(move.to).kind === "missing" ? move : undefined;
}
