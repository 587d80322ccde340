// Snapshots are synchronous, so they cannot wait for git. Their requests are collected here, and fetched in one batch per
// kind.
import { readFileSync } from "node:fs";
import { homedir } from "node:os";
import { join, resolve } from "node:path";
import type { Content } from "../snapshot/content.ts";
import { presentObjects, readBlobs } from "./blobs.ts";
import { type Conversion, readCheckouts, readConversions } from "./conversions.ts";
import type { Capability, Repository } from "./repository.ts";
import { recordsOf } from "./run-git.ts";

class Batch<Value, Key extends string = string> {
  readonly #fetch: (keys: Key[]) => Promise<Map<string, Value>>;
  readonly #answers = new Map<string, Value | undefined>();
  readonly #pending = new Set<Key>();

  constructor(fetch: (keys: Key[]) => Promise<Map<string, Value>>) {
    this.#fetch = fetch;
  }

  /** Returns `provisional` until the next `flush`. After that, returns git's answer, or undefined if it had none. */
  get(key: Key, provisional: Value): Value | undefined {
    if (this.#answers.has(key)) return this.#answers.get(key);
    this.#pending.add(key);
    return provisional;
  }

  get isWaiting(): boolean {
    return this.#pending.size > 0;
  }

  async flush(): Promise<void> {
    const keys = [...this.#pending];
    this.#pending.clear();
    const answers = keys.length ? await this.#fetch(keys) : undefined;
    for (const key of keys) this.#answers.set(key, answers?.get(key));
  }
}

export class Lookups {
  readonly #questions = new Map<string, () => Promise<unknown>>();
  readonly #answers = new Batch<unknown>(
    async (keys) =>
      new Map(await Promise.all(keys.map(async (key) => [key, await this.#questions.get(key)?.()] as const))),
  );
  version = 0;
  /** By object id. */
  readonly blobs: Batch<Content>;
  /** Blobs that a partial clone may lack. Reading one that it lacks would fetch it over the network. */
  readonly sparseBlobs: Batch<Content>;
  /** By path. */
  readonly conversions: Batch<Conversion>;
  /** By the JSON of a `Converted`. */
  readonly checkouts: Batch<Content | "working-copy">;
  /** By path: true if it is only marked with `git add -N`, or is staged for real. */
  readonly additions: Batch<boolean>;
  readonly excludes: Batch<string>;
  readonly capabilities: Batch<boolean, Capability>;

  constructor(repository: Repository) {
    this.blobs = new Batch((ids) => readBlobs(repository, ids));
    this.sparseBlobs = new Batch(async (ids) => readBlobs(repository, await presentObjects(repository, ids)));
    this.conversions = new Batch((paths) => readConversions(repository, paths));
    this.checkouts = new Batch((keys) => readCheckouts(repository, keys));
    this.additions = new Batch(() => readAdditions(repository));
    this.excludes = new Batch(async () => new Map([["", await readExcludes(repository)]]));
    this.capabilities = new Batch(
      async (keys) =>
        new Map(await Promise.all(keys.map(async (key) => [key, await repository.supports(key)] as const))),
    );
  }

  /** For a request that cannot be batched. Returns undefined until the next `fetch`. */
  ask<Answer>(key: string, question: () => Promise<Answer>): Answer | undefined {
    this.#questions.set(key, question);
    return this.#answers.get(key, undefined) as Answer | undefined;
  }

  /** Answers what has been asked. False if nothing was. */
  async fetch(): Promise<boolean> {
    const waiting = [
      this.#answers,
      this.blobs,
      this.sparseBlobs,
      this.conversions,
      this.checkouts,
      this.additions,
      this.excludes,
      this.capabilities,
    ].filter((batch) => batch.isWaiting);
    if (!waiting.length) return false;
    await Promise.all(waiting.map((batch) => batch.flush()));
    this.version++;
    return true;
  }
}

async function readAdditions(repository: Repository): Promise<Map<string, boolean>> {
  const args = ["diff", "--cached", "--name-status", "-z", "--no-renames", "--ita-visible-in-index"];
  const records = recordsOf(await repository.git(args));
  return new Map(records.flatMap((path, at) => (at % 2 && records[at - 1] === "A" ? [[path, true]] : [])));
}

async function readExcludes(repository: Repository): Promise<string> {
  const fallback = join(process.env.XDG_CONFIG_HOME || join(homedir(), ".config"), "git", "ignore");
  const files = await Promise.all([
    repository.ask(["config", "--path", "--default", fallback, "--get", "core.excludesFile"]),
    repository.ask(["rev-parse", "--git-path", "info/exclude"]),
  ]);
  return files.map((file) => readIfThere(resolve(repository.directory, file))).join("\n");
}

/** Git, too, passes over an ignore file that it cannot read. */
function readIfThere(file: string): string {
  try {
    return new TextDecoder().decode(readFileSync(file));
  } catch {
    return "";
  }
}
