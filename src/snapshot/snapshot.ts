import { cached, oncePer } from "../collections.ts";
import { applyEdits, type Change, type Edit } from "./change.ts";
import { Content } from "./content.ts";
import { GitignoreStack } from "./gitignore.ts";
import { Listing, listingOf, type PathIndex } from "./listing.ts";
import { childOf, parentOf, ROOT } from "./paths.ts";
import type { Absence, Entry, Place, Source, WriteAction, WriteBlocker } from "./source.ts";

/** The same limit as Linux has. */
const MAX_SYMLINK_HOPS = 40;

/** The order in which changes to one path are made. */
const STEPS: readonly Change["kind"][] = ["edit", "rename", "create", "symlink", "mode", "unstage"];

/** An entry with its bytes. For a symlink they are its target. */
export interface Node extends Entry {
  readonly content: Content;
  readonly renamedFrom?: string;
}

export interface FileChange {
  readonly path: string;
  /** Differs from `path` in a rename. */
  readonly from: string;
  /** Undefined for a new file. */
  readonly before?: Node;
  /** Undefined for a path that leaves the index. No fix deletes a file. */
  readonly after?: Node;
}

/** Whether the file becomes executable or stops being so. Undefined if it stays as it was. */
export function newModeOf({ before, after }: FileChange): boolean | undefined {
  return after?.kind === "file" && after.executable !== Boolean(before?.executable) ? after.executable : undefined;
}

/** Where a path leads once symlinks are followed. We never look at what is "outside" or "unknown". */
export interface Resolution {
  readonly kind: "file" | "directory" | "missing" | "loop" | "outside" | "unknown";
  /** The real path, as far as it could be followed. */
  readonly path: string;
}

export interface TextFile {
  /** The real path: a symlink is credited to its target. */
  readonly path: string;
  readonly content: Content;
}

/** Computes once for each snapshot and key, and again if the source has learnt more since. */
export function oncePerSnapshot<Key extends object, Value>(
  compute: (snapshot: Snapshot, key: Key) => Value,
): (snapshot: Snapshot, key: Key) => Value {
  return (snapshot, key) => snapshot.memo(compute, () => oncePer((each: Key) => compute(snapshot, each)))(key);
}

/** What a snapshot has worked out from one version of its source. */
interface Memory {
  readonly version: number;
  readonly memos: Map<unknown, unknown>;
  readonly entries: Map<string, Entry>;
  readonly files: Map<string, TextFile | undefined>;
  readonly resolutions: Map<string, Resolution>;
  /** No symlink leads to these. To follow each path from the root would make a deep tree cubic. */
  readonly realDirectories: Set<string>;
}

/** An immutable view of a repository: the working tree, the index or a commit, plus changes made in memory. */
export class Snapshot {
  /** @internal Every file content read so far. Snapshots that are derived from one another share this set. */
  readonly contentsRead: Set<Content>;
  readonly #source: Source;
  readonly #overlay: ReadonlyMap<string, Node | undefined>;
  readonly #listing: PathIndex;
  readonly #overlayListing: PathIndex | undefined;
  #memory: Memory | undefined;
  /** One from which this differs only in what its files hold. Every path leads to the same place there. */
  #sameLayout: Snapshot | undefined;

  /** @internal */
  constructor(
    source: Source,
    overlay: ReadonlyMap<string, Node | undefined> = new Map(),
    contentsRead: Set<Content> = new Set(),
  ) {
    this.contentsRead = contentsRead;
    this.#source = source;
    this.#overlay = overlay;
    this.#listing = listingOf(source);
    this.#overlayListing = overlay.size ? new Listing([...overlay.keys()]) : undefined;
  }

  /** @internal */
  get place(): Place {
    return this.#source;
  }

  /** What stands at exactly this path. Symlinks are not followed. */
  entry(path: string): Entry | undefined {
    const { entries } = this.#current();
    let entry = entries.get(path);
    if (!entry) {
      entry = this.#overlay.has(path) ? this.#overlay.get(path) : this.#source.entry(path);
      if (entry) entries.set(path, entry);
    }
    return entry;
  }

  /** The paths of the files and symlinks that match, sorted. */
  matching(pattern: RegExp): string[] {
    return this.#listed((listing) => listing.matching(pattern)).filter((path) => this.entry(path));
  }

  /** The same as `matching(namePattern(names, flags))`, but quicker. */
  matchingNames(names: readonly string[], flags = ""): string[] {
    return this.#listed((listing) => listing.matchingNames(names, flags)).filter((path) => this.entry(path));
  }

  /** @internal The paths of the files and symlinks that have this name, sorted. No other path is checked on disk. */
  named(name: string): string[] {
    return this.#listed((listing) => listing.named(name)).filter((path) => this.entry(path));
  }

  /** The names of the files and directories in a directory, sorted. */
  namesIn(directory: string): string[] {
    const { kind, path } = this.resolve(directory);
    return kind === "directory" ? this.#listed((listing) => listing.namesIn(path)) : [];
  }

  /** Every path below a directory, as seen through symlinks. A directory reached twice is walked once. */
  walk(directory: string): string[] {
    const visited = new Set<string>();
    const visit = (seenAs: string): string[] => {
      const { kind, path: real } = this.resolve(seenAs);
      if (kind !== "directory" || visited.has(real)) return [];
      visited.add(real);
      return this.#listed((listing) => listing.under(real)).flatMap((path) => {
        const entry = this.entry(path);
        const name = childOf(seenAs, real === ROOT ? path : path.slice(real.length + 1));
        if (entry?.kind === "symlink" && this.resolve(path).kind === "directory") return visit(name);
        return entry ? [name] : [];
      });
    };
    return visit(directory);
  }

  resolve(path: string): Resolution {
    if (this.#sameLayout) return this.#sameLayout.resolve(path);
    const { resolutions } = this.#current();
    let resolution = resolutions.get(path);
    if (!resolution) {
      resolution = this.#follow(path);
      resolutions.set(path, resolution);
    }
    return resolution;
  }

  #follow(path: string): Resolution {
    const { realDirectories } = this.#current();
    let from = parentOf(path);
    while (!realDirectories.has(from)) from = parentOf(from);
    const pending = (from === ROOT ? path : path.slice(from.length + 1)).split("/").reverse();
    let current: Resolution = { kind: "directory", path: from };
    for (let hops = 0; pending.length; ) {
      const name = pending.pop() as string;
      if (current.kind === "unknown") break;
      if (current.kind === "directory") realDirectories.add(current.path);
      if (current.kind !== "directory") current = { kind: "missing", path: childOf(current.path, name) };
      else if (name === ".." && current.path === ROOT) return { kind: "outside", path };
      else if (name === "..") current = { kind: "directory", path: parentOf(current.path) };
      else if (name !== "." && name !== "") {
        const next = childOf(current.path, name);
        const kind = this.entry(next)?.kind;
        const target = kind === "symlink" ? this.linkTarget(next) : undefined;
        if (target === undefined) current = { kind: this.#kindOf(next, kind), path: next };
        else if (++hops > MAX_SYMLINK_HOPS) return { kind: "loop", path };
        else if (target === "") return { kind: "unknown", path };
        else if (!/^(?:\/|[A-Za-z]:)/.test(target)) pending.push(...target.split("/").reverse());
        else if (!target.startsWith(`${this.place.root}/`)) return { kind: "outside", path };
        else {
          current = { kind: "directory", path: ROOT };
          pending.push(...target.slice(this.place.root.length).split("/").reverse());
        }
      }
    }
    return current;
  }

  /** The file that a path leads to, if there is one and we can read it. */
  read(path: string): TextFile | undefined {
    return cached(this.#current().files, path, () => {
      const { kind, path: real } = this.resolve(path);
      const content = kind === "file" ? this.#contentOf(real) : undefined;
      return content && { path: real, content };
    });
  }

  /** What a symlink holds. Undefined for anything else. */
  linkTarget(path: string): string | undefined {
    return this.entry(path)?.kind === "symlink" ? (this.#contentOf(path)?.text ?? "") : undefined;
  }

  /** Whether git's ignore rules cover this path, whether or not it exists or is tracked. */
  isIgnored(path: string): boolean {
    if (this.entry(path)?.ignored) return true;
    return this.isIgnoredByRepository(path) || (this.place.isGit && this.#gitignores(true).ignores(path));
  }

  /** Like `isIgnored`, but without this user's own patterns: what holds for every clone. */
  isIgnoredByRepository(path: string): boolean {
    return this.#gitignores(false).ignores(path);
  }

  /** @internal Why the index lacks this path, if the commit deletes it or it has not been added. */
  absence(path: string): Absence | undefined {
    return this.entry(path) ? undefined : this.#source.absence?.(path);
  }

  /** @internal Why a fix must leave this path alone. */
  writeBlocker(path: string, action: WriteAction, text?: string): WriteBlocker | undefined {
    return this.#source.writeBlocker(path, action, text);
  }

  /** @internal */
  node(path: string): Node | undefined {
    if (this.#overlay.has(path)) return this.#overlay.get(path);
    const entry = this.#source.entry(path);
    const content = entry && (entry.kind === "file" || entry.kind === "symlink") && this.#source.content(path);
    return content ? { ...entry, content } : undefined;
  }

  /**
   * @internal How this snapshot differs from one that it was made from. A rename is one change, at its new path.
   * Renames come first, since a new file may stand where one of them was.
   */
  changesSince(earlier: Snapshot): FileChange[] {
    const moved = new Set([...this.#overlay.values()].map((node) => node?.renamedFrom));
    const changes = [...this.#overlay].flatMap(([path, after]) => {
      const from = after?.renamedFrom ?? path;
      const before = moved.has(path) && !after?.renamedFrom ? undefined : earlier.node(from);
      const change = { path, from, before, after };
      const isSame =
        before && after
          ? from === path && before.content.equals(after.content) && newModeOf(change) === undefined
          : before === after;
      return isSame ? [] : [change];
    });
    return changes.sort((a, b) => Number(a.from === a.path) - Number(b.from === b.path));
  }

  /** @internal A view in which these paths hold these nodes, or nothing. */
  withNodes(nodes: Iterable<readonly [string, Node | undefined]>): Snapshot {
    const changed = [...nodes];
    const view = new Snapshot(this.#source, new Map([...this.#overlay, ...changed]), this.contentsRead);
    const isEdited = ([path, node]: (typeof changed)[number]): boolean =>
      node?.kind === "file" && this.entry(path)?.kind === "file";
    if (changed.every(isEdited)) view.#sameLayout = this.#sameLayout ?? this;
    return view;
  }

  /**
   * A view with the changes made. They all refer to this snapshot, and must not overlap. But a file that is renamed
   * may be edited too, and a new one may take its place.
   */
  with(changes: readonly Change[]): Snapshot {
    const nodes = new Map<string, Node | undefined>();
    const nodeAt = (path: string): Node | undefined => (nodes.has(path) ? nodes.get(path) : this.node(path));
    const edits = new Map<string, Edit[]>();
    for (const change of changes)
      if (change.kind === "edit") cached(edits, change.path, () => []).push(...change.edits);
    for (const [path, list] of edits) {
      const node = this.node(path);
      if (node) nodes.set(path, { ...node, content: Content.of(applyEdits(node.content.text, list)) });
    }
    for (const change of changes.toSorted((a, b) => STEPS.indexOf(a.kind) - STEPS.indexOf(b.kind))) {
      const { path } = change;
      const node = nodeAt(path);
      const tracked = this.entry(path)?.tracked ?? false;
      if (change.kind === "rename" && node) nodes.set(path, undefined).set(change.to, { renamedFrom: path, ...node });
      if (change.kind === "create")
        nodes.set(path, { kind: "file", tracked, executable: false, content: Content.of(change.text) });
      if (change.kind === "symlink") nodes.set(path, { kind: "symlink", tracked, content: Content.of(change.target) });
      if (change.kind === "mode" && node?.kind === "file") nodes.set(path, { ...node, executable: change.executable });
      if (change.kind === "unstage") nodes.set(path, undefined);
    }
    return this.withNodes(nodes);
  }

  /** @internal Caches a value for this snapshot, until the source fetches more from git. */
  memo<Value>(key: unknown, compute: () => Value): Value {
    return cached(this.#current().memos, key, compute) as Value;
  }

  #current(): Memory {
    const { version } = this.#source;
    if (this.#memory?.version !== version)
      this.#memory = {
        version,
        memos: new Map(),
        entries: new Map(),
        files: new Map(),
        resolutions: new Map(),
        realDirectories: new Set([ROOT]),
      };
    return this.#memory;
  }

  #listed(ask: (listing: PathIndex) => string[]): string[] {
    const own = ask(this.#listing);
    const added = this.#overlayListing && ask(this.#overlayListing);
    return added?.length ? [...new Set([...own, ...added])].sort() : own;
  }

  #kindOf(path: string, kind: Entry["kind"] | undefined): Resolution["kind"] {
    if (kind) return kind === "file" || kind === "directory" ? kind : "unknown";
    return this.#listing.hasDirectory(path) || this.#overlayListing?.hasDirectory(path) ? "directory" : "missing";
  }

  #contentOf(path: string): Content | undefined {
    const content = this.#overlay.has(path) ? this.#overlay.get(path)?.content : this.#source.content(path);
    if (content) this.contentsRead.add(content);
    return content;
  }

  #gitignores(withUserPatterns: boolean): GitignoreStack {
    const patternsOf = (directory: string): string | undefined => {
      if (this.resolve(directory).kind === "missing") return undefined;
      // Git does not follow a .gitignore that is a symlink.
      const path = childOf(directory, ".gitignore");
      const own = this.entry(path)?.kind === "file" ? (this.#contentOf(path)?.text ?? "").replace(/^\uFEFF/, "") : "";
      return withUserPatterns && directory === ROOT ? `${this.#source.excludes()}\n${own}` : own;
    };
    return this.memo(`gitignore:${withUserPatterns}`, () => new GitignoreStack(patternsOf));
  }
}
