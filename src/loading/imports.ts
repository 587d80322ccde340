// Following `@path` imports. Each agent brings its own grammar.
import type { Span } from "../formats/text.ts";
import type { Content } from "../snapshot/content.ts";
import { joinPath, leavesRepository, parentOf } from "../snapshot/paths.ts";
import type { Snapshot, TextFile } from "../snapshot/snapshot.ts";
import type { Arrival, LoadList } from "./load-list.ts";

/** Far above what real files hold. Past these, the rest is passed over. */
export const MAX_MENTIONS = 5000;
const MAX_STEPS = 50_000;
const MAX_TARGET_LENGTH = 1024;

/** From the `@` to the end of the path. */
export interface Mention extends Span {
  readonly target: string;
}

export interface Grammar {
  readonly maxHops: number;
  mentionsIn(content: Content): readonly Mention[];
  /** Whether the imports in an imported symlink start from its target rather than from the link. */
  readonly startsFromTarget?: boolean;
}

export interface Import {
  readonly importer: TextFile;
  /** The directory from which the path is read. */
  readonly base: string;
  readonly mention: Mention;
  /** Where it leads, before symlinks are followed. Empty if that is out of our sight. */
  readonly path: string;
  readonly outcome: "file" | "missing" | "directory" | "too-deep" | "unknown";
}

/** Walks depth first, as imports are put in place. A file is read again only if it now has more hops left. */
export class ImportWalker {
  readonly #snapshot: Snapshot;
  readonly #grammar: Grammar;
  readonly #fewestHops = new Map<string, number>();
  #steps = 0;

  constructor(snapshot: Snapshot, grammar: Grammar) {
    this.#snapshot = snapshot;
    this.#grammar = grammar;
  }

  /** The imports that a file brings, at any depth, less those that an earlier call has given. */
  from(path: string): Import[] {
    const found: Import[] = [];
    this.#visit(path, 0, found);
    return found;
  }

  /** Lists what a file imports. */
  addTo(list: LoadList, root: string, status: Arrival): void {
    for (const { importer, path, outcome } of this.from(root)) {
      if (outcome === "file") list.add(path, status, { reason: { cause: "imported" }, via: importer.path });
      if (outcome === "too-deep") {
        list.add(path, "skipped", { reason: { cause: "too-deep", hops: this.#grammar.maxHops }, via: importer.path });
      }
    }
  }

  #visit(path: string, hops: number, found: Import[]): void {
    const importer = this.#snapshot.read(path);
    if (!importer) return;
    const base = parentOf(hops > 0 && this.#grammar.startsFromTarget ? importer.path : path);
    const key = `${this.#snapshot.resolve(base).path}\0${importer.path}`;
    if ((this.#fewestHops.get(key) ?? Infinity) <= hops) return;
    this.#fewestHops.set(key, hops);

    for (const mention of this.#grammar.mentionsIn(importer.content)) {
      if (++this.#steps > MAX_STEPS) return;
      const target = pathOf(this.#snapshot, base, mention.target);
      const kind = target === undefined ? "unknown" : this.#snapshot.resolve(target).kind;
      const outcome = kind === "file" || kind === "missing" || kind === "directory" ? kind : "unknown";
      const step = { importer, base, mention, path: target ?? "" };
      if (hops < this.#grammar.maxHops) {
        found.push({ ...step, outcome });
        if (outcome === "file") this.#visit(step.path, hops + 1, found);
      } else if (outcome === "file") found.push({ ...step, outcome: "too-deep" });
    }
  }
}

/** Where a path written in `base` leads. Undefined if that is not in the repository. */
export function pathOf(snapshot: Snapshot, base: string, target: string): string | undefined {
  if (target.length > MAX_TARGET_LENGTH || target.startsWith("~")) return undefined;
  const root = `${snapshot.place.root}/`;
  if (target.startsWith("/") && !target.startsWith(root)) return undefined;
  const path = target.startsWith("/") ? joinPath(".", target.slice(root.length)) : joinPath(base, target);
  return leavesRepository(path) ? undefined : path;
}
