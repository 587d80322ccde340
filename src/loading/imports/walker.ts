// Follows the imports of an agent that puts each one in its place.

import { cached } from "../../collections.ts";
import type { Import, Importer } from "../../model/imports.ts";
import { homeOfFile, leavesRepository, parentOf } from "../../snapshot/paths.ts";
import type { Snapshot } from "../../snapshot/snapshot.ts";
import { isGlob } from "../../text/glob.ts";
import type { Arrival, LoadList } from "../load-list.ts";
import { type Grammar, MAX_PATH_LENGTH, targetOf } from "./grammar.ts";

/** The imports that lead to a file, from the last to the first. */
interface Chain {
  readonly path: string;
  readonly before?: Chain;
}

interface Step extends Import {
  readonly hopsLeft: number;
  readonly chain?: Chain;
}

/** Walks depth first. A file is read again only if it now has more hops left, or is sent for the second time. */
export class ImportWalker {
  /** Every file that has been read, once for each directory from which its paths are read. */
  readonly importers: Importer[] = [];
  readonly #snapshot: Snapshot;
  readonly #grammar: Grammar;
  readonly #visits = new Map<string, { count: number; mostHopsLeft: number }>();

  constructor(snapshot: Snapshot, grammar: Grammar) {
    this.#snapshot = snapshot;
    this.#grammar = grammar;
  }

  /** The imports that a file brings, at any depth. One that `isSentAnew` sends its file even if that has arrived. */
  *from(entry: string): Generator<Import & { readonly isSentAnew: boolean }> {
    const { maxHops, repeats, startsFromTarget } = this.#grammar;
    const home = homeOfFile(entry);
    const sent = new Set([this.#snapshot.resolve(entry).path]);
    const pending = this.#open({ seenAs: entry, base: parentOf(entry), home }, maxHops, repeats !== "never");
    for (let step = pending.pop(); step; step = pending.pop()) {
      const { target, outcome, hopsLeft, chain } = step;
      const path = outcome === "loaded" ? this.#snapshot.resolve(target).path : undefined;
      const isSentAnew =
        path !== undefined &&
        (repeats === "always" ? !leadsThrough(chain, path) : repeats !== "never" && !sent.has(path));
      yield { ...step, isSentAnew };
      if (path === undefined) continue;
      sent.add(path);
      const place = { seenAs: target, base: parentOf(startsFromTarget ? path : target), home };
      for (const next of this.#open(place, hopsLeft - 1, isSentAnew, { path, before: chain })) pending.push(next);
    }
  }

  /** Lists what a file imports. */
  addTo(list: LoadList, entry: string, status: Arrival): void {
    for (const { file, target, outcome, isSentAnew } of this.from(entry)) {
      const details = { reason: { cause: "imported" }, via: file.path } as const;
      if (isSentAnew) list.addAgain(target, status, details);
      else if (outcome === "loaded") list.add(target, status, details);
      else if (outcome === "too-deep")
        list.add(target, "skipped", { ...details, reason: { cause: "too-deep", hops: this.#grammar.maxHops } });
    }
  }

  /** A file's own imports, from the last to the first. */
  #open(place: Omit<Importer, "path" | "content">, hopsLeft: number, isSentAnew: boolean, chain?: Chain): Step[] {
    const read = this.#snapshot.read(place.seenAs);
    if (!read) return [];
    const key = `${this.#snapshot.resolve(place.base).path}\0${read.path}`;
    const visits = cached(this.#visits, key, () => ({ count: 0, mostHopsLeft: -1 }));
    if (hopsLeft <= visits.mostHopsLeft && !(isSentAnew && visits.count < 2)) return [];
    const file = { ...read, ...place };
    if (visits.count++ === 0) this.importers.push(file);
    visits.mostHopsLeft = Math.max(visits.mostHopsLeft, hopsLeft);

    const steps = (this.#grammar.mentionsIn(file.content) ?? []).flatMap(({ written, ...span }) =>
      this.#targetsOf(file.base, written).map(
        (target): Step => ({
          file,
          span,
          written,
          target,
          outcome: this.#outcomeOf(target, hopsLeft),
          hopsLeft,
          chain,
        }),
      ),
    );
    // Past the last hop, a word is left as it is.
    return steps.filter(({ outcome }) => hopsLeft > 0 || outcome === "too-deep").reverse();
  }

  #targetsOf(base: string, written: string): readonly string[] {
    if (written.length > MAX_PATH_LENGTH) return [];
    const { expand } = this.#grammar;
    const target = targetOf(this.#snapshot, base, written);
    return expand && isGlob(written) && !leavesRepository(target) ? expand(this.#snapshot, target) : [target];
  }

  #outcomeOf(target: string, hopsLeft: number): Import["outcome"] {
    const { kind } = this.#snapshot.resolve(target);
    if (kind === "file") return hopsLeft > 0 ? "loaded" : "too-deep";
    return kind === "loop" ? "unknown" : kind;
  }
}

function leadsThrough(chain: Chain | undefined, path: string): boolean {
  return chain !== undefined && (chain.path === path || leadsThrough(chain.before, path));
}
