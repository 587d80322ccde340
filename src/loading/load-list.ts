import type { Item, Status } from "../model/item.ts";
import type { Launch } from "../model/project.ts";
import type { Reason } from "../model/reason.ts";
import { isWithin, nameOf, parentOf } from "../snapshot/paths.ts";
import type { Snapshot } from "../snapshot/snapshot.ts";
import { AGENTS_MD } from "./names.ts";
import { pathsNamed } from "./walk.ts";

export type Arrival = "loaded" | "later";

type Details = Partial<Pick<Item, "reason" | "via" | "keptBytes" | "scope" | "text">>;

/** An instruction file that does not arrive. */
export function skipped(path: string, reason: Reason, via?: string): Item {
  return { kind: "instructions", path, name: path, status: "skipped", reason, via, text: "" };
}

/** Collects an agent's instructions. A file is listed once, under its real path, with the details that were added first. */
export class LoadList {
  readonly #snapshot: Snapshot;
  readonly #launch: Launch;
  readonly #reached = new Map<string, Item>();
  readonly #skipped = new Map<string, Item>();
  readonly #together = new Set<string>();

  constructor(snapshot: Snapshot, launch: Launch) {
    this.#snapshot = snapshot;
    this.#launch = launch;
  }

  add(opened: string, status: Status, details: Details = {}): void {
    const file = this.#snapshot.read(opened);
    const items = status === "skipped" ? this.#skipped : this.#reached;
    if (!file || items.has(file.path)) return;
    const { path, content } = file;
    this.#together.add(path);
    items.set(path, {
      kind: "instructions",
      path,
      name: path,
      status,
      reason: status === "later" ? { cause: "on-nearby-file" } : undefined,
      via: path === opened ? undefined : opened,
      text: status === "skipped" ? "" : content.text,
      bytes: content.size,
      ...details,
    });
  }

  /** For a route by which the agent sends a file again even if it has arrived. */
  addAgain(opened: string, status: Arrival, details?: Details): void {
    const item = this.#reached.get(this.#snapshot.resolve(opened).path);
    if (!item) {
      this.add(opened, status, details);
      return;
    }
    const isRepeatedLater = item.isRepeatedLater ?? (item.status !== status || !this.#together.has(item.path));
    this.#reached.set(item.path, { ...item, isRepeated: true, isRepeatedLater });
  }

  /** Marks that the items added from here on arrive when the agent opens a different file than those before. */
  nextOpening(): void {
    this.#together.clear();
  }

  skip(paths: readonly string[], reason: Reason): void {
    for (const path of this.#launch.arrivalsOnly ? [] : paths) this.add(path, "skipped", { reason });
  }

  /** Of files that compete, the first is the one that counts. */
  hideAllButFirst([first, ...others]: readonly string[]): void {
    if (first !== undefined) this.skip(others, { cause: "hidden", by: first });
  }

  /** Ends the list with every AGENTS.md, and every file called one of `names`, that has not been reached. */
  finish(names: readonly string[], why?: (path: string) => Reason | undefined): Item[] {
    const meant = [AGENTS_MD, ...names];
    for (const path of this.#launch.arrivalsOnly ? [] : pathsNamed(this.#snapshot, meant)) {
      if (this.#reached.has(path)) continue;
      const { kind } = this.#snapshot.resolve(path);
      if (kind === "missing" || kind === "loop") this.#skipped.set(path, skipped(path, { cause: "broken-link" }));
      else this.skip([path], wrongCase(path, meant) ?? why?.(path) ?? this.#outOfReach(path));
    }
    return [...this.#reached.values(), ...[...this.#skipped.values()].filter(({ path }) => !this.#reached.has(path))];
  }

  #outOfReach(path: string): Reason {
    const { start, read } = this.#launch;
    return read === undefined || isWithin(start, parentOf(path))
      ? { cause: "not-from-here" }
      : { cause: "not-brought", read };
  }
}

function wrongCase(path: string, names: readonly string[]): Reason | undefined {
  const name = nameOf(path);
  const proper = names.includes(name) ? undefined : names.find((other) => other.toLowerCase() === name.toLowerCase());
  return proper === undefined ? undefined : { cause: "wrong-name", proper };
}
