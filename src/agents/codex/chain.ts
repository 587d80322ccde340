// The files that Codex reads from the root down to its start, and where their shared budget of bytes runs out.
import { Buffer } from "node:buffer";
import { directoriesHolding, isBlank } from "../../loading/walk.ts";
import type { FoundLoss } from "../../model/losses/index.ts";
import type { Project } from "../../model/project.ts";
import { inspectedStarts } from "../../model/views.ts";
import { childOf, parentOf, ROOT } from "../../snapshot/paths.ts";
import type { Snapshot, TextFile } from "../../snapshot/snapshot.ts";
import { lineSpanAt, locator } from "../../text/text.ts";
import { BUDGET_KEY, CONFIG_FILE, type CodexConfig, configAt } from "./config.ts";

/** The one file that a directory gives. */
export interface Link {
  /** The name by which Codex opens it. */
  readonly path: string;
  /** Undefined if we cannot read the file, as when it is a symlink out of the repository. */
  readonly file: TextFile | undefined;
  /** How much of the budget the files before it have used. */
  readonly spent: number;
  /** What it takes from the budget, if there is room. A blank file is free. */
  readonly cost: number;
}

interface Chain {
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

/** One loss for each file in which the budget runs out. The files below it share its cause. */
export function* pastBudget(project: Project): Generator<FoundLoss<"past-budget">> {
  const { snapshot, startDirs, isPayload } = project;
  const reported = new Set<string>();
  const names = new Set(inspectedStarts(project).flatMap((start) => configAt(snapshot, start).names));
  for (const directory of new Set([...directoriesHolding(snapshot, [...names]), ...startDirs])) {
    const chain = chainAt(snapshot, directory);
    const { config, links, loop } = chain;
    // A budget of 0 is the documented way to turn the files off.
    if (loop || config.broken || config.isUncertain || config.budget === 0) continue;
    const cut = links.find((link, index) => keptOf(link, config) < link.cost && losesText(link, index, chain));
    if (!cut?.file || reported.has(cut.file.path) || isPayload(cut.path)) continue;
    reported.add(cut.file.path);
    yield lossOfCut(cut, cut.file, chain, directory);
  }
}

/** Not if only a final line end falls off, or if the same file has come whole through another link. */
function losesText(link: Link, index: number, { links, config }: Chain): boolean {
  const { file } = link;
  if (!file || links.slice(0, index).some((earlier) => earlier.file?.path === file.path)) return false;
  return file.content.isTooLarge || file.content.bytes.subarray(keptOf(link, config)).some((byte) => byte > 0x20);
}

function lossOfCut(
  cut: Link,
  { path, content }: TextFile,
  { links, config }: Chain,
  start: string,
): FoundLoss<"past-budget"> {
  const keptBytes = keptOf(cut, config);
  const offset = Buffer.from(content.bytes.subarray(0, keptBytes)).toString().length;
  return {
    at: { path, span: lineSpanAt(content.text, offset) },
    data: {
      start,
      limit: config.budget,
      keptBytes,
      excessBytes: cut.spent + cut.cost - config.budget,
      line: content.isTooLarge ? undefined : locator(content.text)(offset).line,
      above: links.slice(0, links.indexOf(cut)).flatMap(({ file, cost }) => (file && cost ? [file.path] : [])),
      setting: BUDGET_KEY,
      config: CONFIG_FILE,
      configsRead: config.paths,
    },
  };
}
