// The changes that led to the present, and what became of a path in them.

import { cached, oncePer } from "../../collections.ts";
import { type Move, moveIn, moveTo, stepOf } from "../../edits/renames.ts";
import { isProse } from "../../loading/names.ts";
import type { Diff, Project, Step } from "../../model/project.ts";
import type { Content } from "../../snapshot/content.ts";
import { chainTo, nameOf } from "../../snapshot/paths.ts";
import type { Snapshot } from "../../snapshot/snapshot.ts";

/** A file as it was before a step that changed it. */
interface Version {
  readonly index: number;
  readonly step: Step;
  /** Undefined if the step added it. */
  readonly before?: Content;
}

interface Removal {
  /** The index of the step that removed it from its original path. Undefined if none did. */
  readonly index?: number;
  /** The index of the last step that moved or deleted it, wherever it was by then. */
  readonly lastIndex?: number;
  /** Undefined if it is gone for good. */
  readonly move?: Move;
}

/** Up to two timelines: one for `--staged` or `--since`, which has a single step, and one for `--history`. */
export function timelinesOf({ diff, history }: Project): Timeline[] {
  return [...(diff ? [timelineOfDiff(diff)] : []), ...(history?.length ? [timelineOf(history)] : [])];
}

const timelineOf = oncePer((steps: readonly Step[]): Timeline => new Timeline(steps));
const timelineOfDiff = oncePer((diff: Diff) => new Timeline([stepOf(diff)], diff.withEarlier));

export class Timeline {
  /** The newest first. */
  readonly steps: readonly Step[];
  /** By path: the indexes of the steps that touch it. */
  readonly touches = new Map<string, number[]>();
  /** By path: the indexes of the steps that delete it, or something below it. */
  readonly #deletions = new Map<string, Set<number>>();
  /** The last segment of every deleted path, and of each folder above it. */
  readonly goneNames: ReadonlySet<string>;

  readonly #withEarlier: Diff["withEarlier"];

  constructor(steps: readonly Step[], withEarlier?: Diff["withEarlier"]) {
    this.steps = steps;
    this.#withEarlier = withEarlier;
    for (const [index, { paths }] of steps.entries()) {
      for (const [path, change] of paths) {
        cached(this.touches, path, () => []).push(index);
        if (change !== "deleted") continue;
        for (const each of chainTo(path).slice(1)) cached(this.#deletions, each, () => new Set<number>()).add(index);
      }
    }
    this.goneNames = new Set([...this.#deletions.keys()].map(nameOf));
  }

  /** Whether there are steps before its own, which git has not yet been asked for. */
  get hasEarlier(): boolean {
    return this.#withEarlier !== undefined;
  }

  withEarlier(): Timeline {
    const steps = this.#withEarlier?.();
    return steps ? timelineOf(steps) : this;
  }

  /** Whether the file may have new lines that name something which was deleted before this timeline starts. */
  mayCross(path: string): boolean {
    return this.hasEarlier && this.touches.has(path);
  }

  before(index: number): Snapshot {
    return this.#stepAt(index).before();
  }

  /** The newest first. All are asked for at once, so that git is run once. */
  versionsOf(path: string): Version[] {
    return (this.touches.get(path) ?? []).map((index) => {
      const step = this.#stepAt(index);
      return { index, step, before: step.contentBefore(path) };
    });
  }

  /** Whether the file may have come from another folder. Git is not asked. */
  mayHaveMoved(path: string): boolean {
    const steps = (this.touches.get(path) ?? []).map((index) => this.#stepAt(index));
    return steps.some((step) => step.paths.get(path) === "added" && deletesProse(step));
  }

  /** The indexes of the steps that delete a path, something below it, or a submodule that holds it. The newest first. */
  deletionsOf(path: string): number[] {
    const above = chainTo(path).flatMap((each) =>
      (this.touches.get(each) ?? []).filter((index) => this.#stepAt(index).paths.get(each) === "deleted"),
    );
    return [...new Set([...above, ...(this.#deletions.get(path) ?? [])])].sort((a, b) => a - b);
  }

  /** What has become of a file or a folder since just before the step at `since`. */
  fateOf(path: string, since: number, now: Snapshot): Removal {
    let index: number | undefined;
    let lastIndex: number | undefined;
    let move = moveTo(path, true);
    for (let limit = since; ; ) {
      const at = this.deletionsOf(move.to).findLast((each) => each <= limit);
      if (at === undefined) break;
      limit = at - 1;
      const step = this.#stepAt(at);
      const isFolder = !chainTo(move.to).some((each) => step.paths.get(each) === "deleted");
      if (isFolder && (at ? this.before(at - 1) : now).resolve(move.to).kind !== "missing") continue;
      if (move.to === path) index = at;
      lastIndex = at;
      const next = moveIn(step, move.to);
      // If a folder's files moved into one that already existed, as finished drafts do, the folder itself was not renamed.
      const hasJoinedAnother = next && isFolder && step.before().resolve(next.to).kind !== "missing";
      // What was deleted may yet come back, so the search goes on.
      if (next && !hasJoinedAnother) move = moveTo(next.to, Boolean(move.proof && next.proof));
    }
    return { index, lastIndex, move: now.resolve(move.to).kind === "missing" ? undefined : move };
  }

  #stepAt(index: number): Step {
    return this.steps[index] as Step;
  }
}

const deletesProse = oncePer(({ paths }: Step): boolean =>
  [...paths].some(([path, change]) => change === "deleted" && isProse({ path })),
);
