import { isBlank } from "../../loading/walk.ts";
import { childOf, parentOf, ROOT } from "../../snapshot/paths.ts";
import type { Snapshot, TextFile } from "../../snapshot/snapshot.ts";
import { type CodexConfig, configAt } from "./config.ts";

/** The one file that a directory gives. */
export interface Link {
  /** The name by which Codex opens it. */
  readonly path: string;
  /** Undefined if it is out of our sight. */
  readonly file: TextFile | undefined;
  /** How much of the budget the files before it have used. */
  readonly spent: number;
  /** What it takes from the budget, if there is room. A blank file is free. */
  readonly cost: number;
}

export interface Chain {
  readonly config: CodexConfig;
  /** From the root down. */
  readonly links: readonly Link[];
  /** A symlink loop, which makes Codex give up on every file. */
  readonly loop?: string;
}

export function chainAt(snapshot: Snapshot, directory: string, config = configAt(snapshot, directory)): Chain {
  return snapshot.memo(`codex:chain:${config.paths.at(-1)}:${directory}`, () => {
    const isTop = directory === ROOT || !snapshot.place.isGit || snapshot.entry(childOf(directory, ".git"));
    return extend(snapshot, isTop ? { config, links: [] } : chainAt(snapshot, parentOf(directory), config), directory);
  });
}

function extend(snapshot: Snapshot, chain: Chain, directory: string): Chain {
  for (const name of chain.config.names) {
    const path = childOf(directory, name);
    const kind = snapshot.entry(path) ? snapshot.resolve(path).kind : "missing";
    if (kind === "missing" || kind === "directory") continue;
    if (kind === "loop") return { ...chain, loop: path };
    const file = snapshot.read(path);
    const last = chain.links.at(-1);
    const cost = file && !isBlank(file.content) ? file.content.size : 0;
    return { ...chain, links: [...chain.links, { path, file, cost, spent: last ? last.spent + last.cost : 0 }] };
  }
  return chain;
}

/** How many of a file's bytes fit. */
export function keptOf({ spent, cost }: Link, { budget }: CodexConfig): number {
  return Math.max(0, Math.min(cost, budget - spent));
}
