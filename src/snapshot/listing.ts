import { cached, once, oncePer } from "../collections.ts";
import { nameFilter } from "./names.ts";
import { nameOf, ROOT } from "./paths.ts";

/** The questions that a listing answers. */
export type PathIndex = Pick<Listing, keyof Listing>;

export const listingOf = oncePer(
  (source: { readonly paths: readonly string[]; readonly listing?: PathIndex }): PathIndex =>
    source.listing ?? new Listing(source.paths),
);

/** A sorted list of paths. Directories are found by binary search, so a large tree costs no tree of objects. */
export class Listing {
  readonly #given: readonly string[];
  readonly #matches = new Map<string, string[]>();
  readonly #children = new Map<string, string[]>();
  readonly #directories = new Map<string, boolean>();
  readonly #nameFilter = once(() => nameFilter(this.#given));
  #sorted: readonly string[] | undefined;
  #byName: Map<string, string[]> | undefined;

  constructor(paths: readonly string[]) {
    this.#given = paths;
  }

  get #paths(): readonly string[] {
    this.#sorted ??= this.#given.toSorted();
    return this.#sorted;
  }

  matching(pattern: RegExp): string[] {
    return cached(this.#matches, String(pattern), () => this.#paths.filter((path) => path.search(pattern) >= 0));
  }

  matchingNames(names: readonly string[], flags: string): string[] {
    return cached(this.#matches, `${flags}\0${names.join("\0")}`, () => this.#nameFilter()(names, flags).sort());
  }

  /** The paths that end in this name. */
  named(name: string): string[] {
    if (!this.#byName) {
      this.#byName = new Map();
      for (const path of this.#paths) cached(this.#byName, nameOf(path), () => []).push(path);
    }
    return this.#byName.get(name) ?? [];
  }

  hasDirectory(directory: string): boolean {
    return cached(this.#directories, directory, () => {
      const prefix = `${directory}/`;
      return this.#paths[this.#firstFrom(prefix)]?.startsWith(prefix) ?? false;
    });
  }

  under(directory: string): string[] {
    return this.#paths.slice(...this.#rangeOf(directory));
  }

  namesIn(directory: string): string[] {
    return [...cached(this.#children, directory, () => this.#childrenOf(directory))];
  }

  #childrenOf(directory: string): string[] {
    const offset = directory === ROOT ? 0 : directory.length + 1;
    const names = [];
    for (let [index, end] = this.#rangeOf(directory); index < end; ) {
      const path = this.#paths[index] as string;
      const slash = path.indexOf("/", offset);
      names.push(path.slice(offset, slash < 0 ? undefined : slash));
      index = slash < 0 ? index + 1 : this.#rangeOf(path.slice(0, slash))[1];
    }
    return names;
  }

  #rangeOf(directory: string): [number, number] {
    // "0" is the character after "/".
    return directory === ROOT
      ? [0, this.#paths.length]
      : [this.#firstFrom(`${directory}/`), this.#firstFrom(`${directory}0`)];
  }

  #firstFrom(bound: string): number {
    const paths = this.#paths;
    let low = 0;
    let high = paths.length;
    while (low < high) {
      const middle = (low + high) >>> 1;
      if ((paths[middle] as string) < bound) low = middle + 1;
      else high = middle;
    }
    return low;
  }
}
