// The changes that led to the present, and what became of a path or a line in them.
import { lineAt } from "../formats/text.ts";
import { isProse } from "../loading/names.ts";
import type { Step } from "../model/project.ts";
import { filesToPair, folderMove, type Move, moveOf } from "../repairs/renames.ts";
import { cached, oncePer } from "../snapshot/memo.ts";
import { chainTo, nameOf } from "../snapshot/paths.ts";
import type { Snapshot } from "../snapshot/snapshot.ts";

/** A time at which a reference stood: just before the step at `index`. */
export interface Moment {
  readonly index: number;
  /** The path that its file had. */
  readonly holder: string;
}

export interface Fate {
  /** The step that first took it away. */
  readonly step?: Step;
  /** Undefined if it is gone for good. */
  readonly move?: Move;
}

export class Timeline {
  /** The newest first. */
  readonly steps: readonly Step[];
  /** By path: the indexes of the steps that touch it. */
  readonly #touches = new Map<string, number[]>();
  /** By path: the indexes of the steps that delete it, or something below it. */
  readonly #deletions = new Map<string, Set<number>>();
  /** The names of all those paths. */
  readonly goneNames: ReadonlySet<string>;

  private constructor(steps: readonly Step[]) {
    this.steps = steps;
    for (const [index, { paths }] of steps.entries()) {
      for (const [path, change] of paths) {
        cached(this.#touches, path, () => []).push(index);
        if (change !== "deleted") continue;
        for (const each of chainTo(path).slice(1)) cached(this.#deletions, each, () => new Set<number>()).add(index);
      }
    }
    this.goneNames = new Set([...this.#deletions.keys()].map(nameOf));
  }

  static readonly of = oncePer((steps: readonly Step[]) => new Timeline(steps));

  /** The indexes of the steps that touch a path, the oldest first, from `index` on. */
  touchesOf(path: string, index: number): number[] {
    return (this.#touches.get(path) ?? []).filter((other) => other <= index).reverse();
  }

  /** Whether the file may have come from another folder. Git is not asked. */
  mayHaveMoved(path: string): boolean {
    return this.touchesOf(path, Infinity).some((index) => mayBeRenamed(this.steps[index] as Step, path));
  }

  /** Just after the commit that wrote the line at `offset`. Undefined if none has. `written` stands in that line. */
  birthOf(path: string, text: string, offset: number, written: string): Moment | undefined {
    const gist = gistOf(lineAt(text, offset).text);
    const holdsLine = (version: string | undefined): boolean =>
      version?.split("\n").some((line) => line.includes(written) && gistOf(line) === gist) ?? false;
    for (let [holder, from] = [path, 0]; ; ) {
      const indexes = (this.#touches.get(holder) ?? []).filter((index) => index >= from);
      // All versions are asked for at once, so that git is run once.
      const versions = indexes.map((index) => this.steps[index]?.textBefore(holder));
      const index = indexes[versions.findIndex((version) => !holdsLine(version))];
      const step = this.steps[index ?? -1];
      if (index === undefined || !step) return undefined;
      const former = formerPathOf(step, holder);
      if (former === holder || !holdsLine(step.textBefore(former)))
        return index ? { index: index - 1, holder } : undefined;
      [holder, from] = [former, index + 1];
    }
  }

  /** What has become of a file or a folder since just before the step at `index`. */
  fateOf(path: string, index: number, now: Snapshot): Fate {
    let first: Step | undefined;
    let move: Move = { to: path, safety: "safe" };
    for (let at = index; at >= 0; at--) {
      if (!this.#deletions.get(move.to)?.has(at)) continue;
      const step = this.steps[at] as Step;
      const isFile = step.paths.has(move.to);
      if (!isFile && (this.steps[at - 1]?.before() ?? now).resolve(move.to).kind !== "missing") continue;
      if (move.to === path) first = step;
      // What was deleted may yet come back.
      const next = isFile ? fileMove(step, move.to) : wholeMove(step, move.to);
      if (next) move = { to: next.to, safety: move.safety === "safe" ? next.safety : "unsafe" };
    }
    return { step: first, move: now.resolve(move.to).kind === "missing" ? undefined : move };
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

function fileMove(step: Step, path: string): Move | undefined {
  const rename = step.renames().get(path);
  return rename && moveOf(path, rename);
}

/** Files that have joined a folder which was there already, as finished drafts do, have not taken their own along. */
function wholeMove(step: Step, folder: string): Move | undefined {
  const files = filesToPair(step.before(), folder);
  const move = files.length ? folderMove(folder, files, step.renames()) : undefined;
  return move && step.before().resolve(move.to).kind === "missing" ? move : undefined;
}

/** A line is still the same line once its spacing has changed, or another reference in it has been mended. */
function gistOf(line: string): string {
  return line.replace(/`[^`]*`|\]\([^)]*\)|\s/g, "");
}
