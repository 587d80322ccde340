import type { FileLoad, Launch } from "../agents/model.ts";
import { isWithin, nameOf, parentOf } from "../snapshot/paths.ts";
import type { Snapshot } from "../snapshot/snapshot.ts";
import { AGENTS_MD, pathsNamed } from "./walk.ts";

export type Arrival = "loaded" | "later";

type Details = Pick<FileLoad, "reason" | "via" | "keptBytes">;

/** Collects a model's answer. A file is listed once, under its real path: the first word on it stands. */
export class LoadList {
  readonly #snapshot: Snapshot;
  readonly #launch: Launch;
  readonly #reached = new Map<string, FileLoad>();
  readonly #skipped = new Map<string, FileLoad>();

  constructor(snapshot: Snapshot, launch: Launch) {
    this.#snapshot = snapshot;
    this.#launch = launch;
  }

  add(path: string, status: FileLoad["status"], details: Details = {}): void {
    const file = this.#snapshot.read(path);
    const files = status === "skipped" ? this.#skipped : this.#reached;
    if (!file || files.has(file.path)) return;
    const link = file.path === path ? {} : { via: path };
    const reason = status === "later" ? { reason: "when a file there is opened" } : {};
    files.set(file.path, { path: file.path, status, ...reason, ...link, ...details, bytes: file.content.size });
  }

  addAll(paths: readonly string[], status: Arrival): void {
    for (const path of paths) this.add(path, status);
  }

  skip(paths: readonly string[], reason: string): void {
    for (const path of paths) this.add(path, "skipped", { reason });
  }

  /** Of files that compete, the first is the one that counts. */
  hideAllButFirst([first, ...others]: readonly string[]): void {
    if (first !== undefined) this.skip(others, `hidden by ${first}`);
  }

  reached(): FileLoad[] {
    return [...this.#reached.values()];
  }

  /** Ends the list with every AGENTS.md, and every file called one of `names`, that has not been reached. */
  finish(names: readonly string[], why?: (path: string) => string | undefined): FileLoad[] {
    const meant = [AGENTS_MD, ...names];
    for (const path of pathsNamed(this.#snapshot, meant)) {
      if (this.#reached.has(path)) continue;
      const { kind } = this.#snapshot.resolve(path);
      if (kind === "missing" || kind === "loop") {
        this.#skipped.set(path, { path, status: "skipped", reason: "a broken symlink" });
      } else this.skip([path], wrongCase(path, meant) ?? why?.(path) ?? this.#outOfReach(path));
    }
    const skipped = [...this.#skipped.values()].filter(({ path }) => !this.#reached.has(path));
    return [...this.reached(), ...skipped];
  }

  #outOfReach(path: string): string {
    const { start, read } = this.#launch;
    if (isWithin(start, parentOf(path))) return "not read from this start directory";
    return read === undefined ? "out of reach from this start directory" : `opening ${read} does not bring it`;
  }
}

function wrongCase(path: string, names: readonly string[]): string | undefined {
  const name = nameOf(path);
  const meant = names.includes(name) ? undefined : names.find((other) => other.toLowerCase() === name.toLowerCase());
  return meant && `the name must be ${meant}`;
}
