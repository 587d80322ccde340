// One batch of instruction files: what arrives, what waits and what is refused.
import type { Resolution, TextFile } from "../../../snapshot/snapshot.ts";
import type { AtSign } from "./document.ts";

/** How Claude Code comes to a file. An import inherits the origin and the home of its importer. */
export interface Route {
  /** The path before symlinks are followed. */
  readonly seenAs: string;
  readonly origin: "claude" | "local" | "rule" | "fallback";
  /** The directory whose instructions these are. */
  readonly home: string;
  readonly importer?: Loaded;
  readonly sign?: AtSign;
  readonly hops: number;
}

export interface Loaded extends Route, TextFile {
  /** Set on a rule that waits for a matching file. */
  readonly scope?: readonly string[];
}

export interface Refusal extends Route {
  readonly path: string;
  readonly cause:
    | Exclude<Resolution["kind"], "file">
    | "empty"
    | "too-large"
    | "excluded"
    | "extension"
    | "too-deep"
    | "beyond-start"
    | "same-text";
}

/** What start-up brings, or what one directory below the start adds to its parent. */
export class Batch {
  readonly parent: Batch | undefined;
  readonly files: Loaded[] = [];
  readonly waiting: Loaded[] = [];
  readonly refusals: Refusal[] = [];
  /** The CLAUDE files here that yield text, and so turn the AGENTS.md fallback off. */
  readonly claudeFiles: Loaded[] = [];
  /** A CLAUDE file or an import that we cannot look into may load anything. */
  isUncertain = false;
  /** The real paths met so far. A scoped rule is noted apart, since an import still brings it at once. */
  readonly seen = new Set<string>();
  readonly seenScoped = new Set<string>();
  readonly #names = new Set<string>();
  readonly #paths = new Set<string>();

  constructor(parent?: Batch) {
    this.parent = parent;
  }

  send(file: Loaded): void {
    this.files.push(file);
    this.#paths.add(file.path);
    this.#names.add(sentAs(file));
  }

  /** The file is not sent, because another with its text has been. */
  skipCopy(file: Loaded): void {
    this.refusals.push({ ...file, cause: "same-text" });
    this.#paths.add(file.path);
  }

  /** Whether the text of this file has arrived. */
  has(path: string): boolean {
    return this.#paths.has(path) || (this.parent?.has(path) ?? false);
  }

  hasName(name: string): boolean {
    return this.#names.has(name) || (this.parent?.hasName(name) ?? false);
  }
}

/** A rule is known by its target, everything else by the name that led to it. */
export function sentAs({ origin, importer, path, seenAs }: Route & { readonly path: string }): string {
  return origin === "rule" && !importer ? path : seenAs;
}
