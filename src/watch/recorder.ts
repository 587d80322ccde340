// Wraps a snapshot's source and records every lookup. All reads of a snapshot end up in its source or that source's listing,
// so a new loader or rule is watched with no code of its own.
import { AGENT_FILES } from "../agents/names.built.ts";
import { listingOf, type PathIndex } from "../snapshot/listing.ts";
import { namePattern } from "../snapshot/names.ts";
import { chainTo, childOf, parentOf, ROOT } from "../snapshot/paths.ts";
import type { Source } from "../snapshot/source.ts";
import type { Watch } from "./watch.ts";

/** Git reads `.gitattributes` for us, to say how a file is checked out, so no question shows it. */
const ALWAYS_WATCHED = [...AGENT_FILES, ".gitattributes"];

export class Recorder {
  /** Answers as the real source does. */
  readonly source: Source;
  readonly read = new Set<string>();
  readonly #lookedUp = new Set<string>();
  readonly #walked = new Set<string>();
  readonly #listed = new Set<string>();
  readonly #names = new Set<string>();
  readonly #patterns = new Map<string, RegExp>();
  readonly #real: Source;
  #isComplete = true;

  constructor(real: Source) {
    this.#real = real;
    const lookUp = (path: string): string => {
      this.#lookedUp.add(path);
      return path;
    };
    // With `Required`, a new kind of question is a type error here until it is recorded.
    const source: Required<Source> = {
      root: real.root,
      isGit: real.isGit,
      paths: real.paths,
      listing: this.#recordingListing(listingOf(real)),
      get version(): number {
        return real.version;
      },
      entry: (path) => real.entry(lookUp(path)),
      absence: (path) => real.absence?.(lookUp(path)),
      content: (path) => {
        this.read.add(path);
        const content = real.content(path);
        if (!content && real.entry(path)) this.#isComplete = false;
        return content;
      },
      // No commit changes these answers.
      excludes: () => real.excludes(),
      filesAbove: (names) => real.filesAbove(names),
      writeBlocker: (path, action, text) => real.writeBlocker(path, action, text),
    };
    this.source = source;
  }

  #recordingListing(listing: PathIndex): PathIndex {
    return {
      matching: (pattern) => {
        this.#patterns.set(String(pattern), pattern);
        return listing.matching(pattern);
      },
      matchingNames: (names, flags) => {
        for (const name of names) this.#names.add(name);
        return listing.matchingNames(names, flags);
      },
      named: (name) => {
        // Here a star is just a character. In a watch it stands for any text, and many would be slow to match.
        this.#names.add(name.replace(/\*.*\*/s, "*"));
        return listing.named(name);
      },
      hasDirectory: (directory) => {
        this.#lookedUp.add(directory);
        return listing.hasDirectory(directory);
      },
      under: (directory) => {
        this.#walked.add(directory);
        return listing.under(directory);
      },
      namesIn: (directory) => {
        this.#listed.add(directory);
        return listing.namesIn(directory);
      },
    };
  }

  /** What has been asked so far, without the paths that a wider entry covers. */
  watch(): Watch | undefined {
    if (!this.#isComplete) return undefined;
    const listing = listingOf(this.#real);
    const agentFile = namePattern(ALWAYS_WATCHED, "i");
    const isFolder = (path: string): boolean => listing.hasDirectory(path);
    const listed = [...this.#listed]
      .filter((folder) => !agentFile.test(`${folder}/`))
      .map((folder) => [folder, listing.namesIn(folder).filter((name) => isFolder(childOf(folder, name)))] as const);
    const folders = [
      ...[...this.#lookedUp].filter(isFolder),
      ...listed.flatMap(([folder, names]) => names.map((name) => childOf(folder, name))),
    ];
    const paths = [...this.#lookedUp].filter((path) => path !== ROOT && !isFolder(path));
    const lookedUp = new Set([...this.#walked, ...paths, ...this.#filesKeeping(folders, paths)]);

    const searched = namePattern([...this.#names]);
    const patterns = [...this.#patterns.values()];
    const isCovered = (path: string): boolean =>
      agentFile.test(path) ||
      searched.test(path) ||
      (this.read.has(path) && this.#real.entry(path) !== undefined) ||
      (this.#real.entry(path) !== undefined && patterns.some((pattern) => path.search(pattern) >= 0)) ||
      (path !== ROOT && chainTo(parentOf(path)).some((folder) => lookedUp.has(folder)));
    return {
      agentFiles: ALWAYS_WATCHED,
      read: [...this.read].filter((path) => !agentFile.test(path)),
      lookedUp: [...lookedUp].filter((path) => !isCovered(path)),
      listed,
      searchedNames: [...this.#names].filter((name) => !ALWAYS_WATCHED.includes(name)),
      searchedPatterns: patterns.map(({ source, flags }) => [source, flags]),
    };
  }

  /**
   * To notice a folder being deleted, it is enough to watch one file in it. Picks one for each folder that `watched` lacks.
   */
  #filesKeeping(folders: readonly string[], watched: readonly string[]): string[] {
    const exists = (path: string): boolean => this.#real.entry(path) !== undefined;
    const kept = new Set(watched.filter(exists).flatMap(chainTo));
    const deepestFirst = folders.toSorted((a, b) => b.length - a.length);
    return deepestFirst.flatMap((folder) => {
      const file = kept.has(folder) ? undefined : listingOf(this.#real).under(folder).find(exists);
      if (file === undefined) return [];
      for (const above of chainTo(file)) kept.add(above);
      return file;
    });
  }
}
