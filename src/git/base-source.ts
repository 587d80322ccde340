import type { Content } from "../snapshot/content.ts";
import type { Entry, Source } from "../snapshot/source.ts";
import type { Surroundings } from "./barriers.ts";
import { Entries } from "./entries.ts";
import type { PathChange } from "./raw-diff.ts";
import { CommitSource } from "./tree-source.ts";

/** The files before a change: those of `current`, with the changed ones as they were. No tree has to be listed for it. */
export class BaseSource extends CommitSource {
  override readonly paths: readonly string[];
  readonly #current: Source;
  readonly #changes: ReadonlyMap<string, PathChange>;

  constructor(surroundings: Surroundings, current: Source, changes: ReadonlyMap<string, PathChange>) {
    const old = Entries.before(changes);
    super(surroundings, old);
    this.#current = current;
    this.#changes = changes;
    this.paths = [...surroundings.index.paths.filter((path) => !changes.has(path)), ...old.paths];
  }

  override entry(path: string): Entry | undefined {
    const entry = this.#changes.has(path) ? super.entry(path) : this.#current.entry(path);
    return entry?.tracked ? entry : undefined;
  }

  override content(path: string): Content | undefined {
    return this.#changes.has(path) ? super.content(path) : this.#current.content(path);
  }
}
