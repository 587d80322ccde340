// Runs a lint only to learn what it looks at.
import { maskFor } from "../analyses/secrets/mask.ts";
import { type Draft, lintSnapshot } from "../engine/lint.ts";
import type { Plan } from "../engine/plan.ts";
import { Snapshot } from "../snapshot/snapshot.ts";
import type { Source } from "../snapshot/source.ts";
import { Recorder } from "./recorder.ts";
import type { Watch } from "./watch.ts";

/**
 * Undefined if a file could not be read, since its imports are then unknown, or if the watch would put a secret in the
 * cache.
 */
export function recordWatch(source: Source, plan: Plan): Watch | undefined {
  const { recorder, snapshot } = recordLint(source, plan);
  const watch = recorder.watch();
  const text = JSON.stringify(watch ?? {});
  return maskFor(snapshot)(text) === text ? watch : undefined;
}

/** The files whose text a lint reads. */
export function filesReadBy(source: Source, plan: Plan): string[] {
  return [...recordLint(source, plan).recorder.read];
}

function recordLint(source: Source, plan: Plan): { recorder: Recorder; snapshot: Snapshot } {
  const recorder = new Recorder(source);
  const snapshot = new Snapshot(recorder.source);
  // An empty change, so that the rules that compare two versions do their reading too.
  const revision = { paths: new NoChanges(recorder.read), base: () => snapshot, renames: () => new Map() };
  // A plugin's code can change without our knowing, so its rules declare triggers instead.
  const rules = plan.rules.filter(({ plugin }) => plugin === undefined);
  const { drafts } = lintSnapshot(snapshot, { ...plan, rules, revision });
  // The hook shows an old finding again when a commit touches one of its files.
  for (const path of drafts.flatMap(pathsIn)) recorder.read.add(path);
  return { recorder, snapshot };
}

function pathsIn({ path, link, related = [] }: Draft): string[] {
  return [path, link ?? path, ...related.map((other) => other.path)];
}

/** An empty diff that records each path that it is asked about, since a rule that asks depends on that path. */
class NoChanges extends Map<string, never> {
  readonly #asked: Set<string>;

  constructor(asked: Set<string>) {
    super();
    this.#asked = asked;
  }

  override has(path: string): boolean {
    return this.get(path) !== undefined;
  }

  override get(path: string): undefined {
    this.#asked.add(path);
  }
}
