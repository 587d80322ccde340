// Caches the watch (the record of what a lint looks at) in git's directory, so that most commits need neither the index's
// list nor any file's text. The cache may be missing, stale or damaged. In any doubt it is not used.
import { readFileSync, renameSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { configPlacesIn } from "../config/places.ts";
import { gitDirectoryAt } from "../git/git-directory.ts";
import { changesIn, RAW_DIFF } from "../git/raw-diff.ts";
import { recordsNow } from "../git/run-git-now.ts";
import { isAnyNamed } from "../snapshot/names.ts";
import {
  type Changes,
  type Edits,
  isTriggered,
  pathsToLookFor,
  type TriggerSet,
  touches,
  type Watch,
} from "./watch.ts";

const FILE = "lint-instructions-watch";

/** Once so many paths have changed since its commit, a new cache makes the comparison cheap again. */
const MAX_CHANGES_SINCE = 500;

export interface WatchCache {
  /** All that it depends on besides the commit: this program, the repository's place and the config's text. */
  readonly key: string;
  /** The commit that was linted to record the watch. */
  readonly commit: string;
  readonly watch: Watch;
  readonly triggers: TriggerSet;
  /** The config as JSON, if it is a script or has plugins. Code can give another result tomorrow, so it must be run. */
  readonly computedConfig?: string;
  /** The text of each file that the config extends, by its absolute path. */
  readonly extendedFiles: Readonly<Record<string, string>>;
}

/** What the hook has found out before it loads the rest of the program. */
export interface StagedDiff {
  /** The staged changes cannot alter any finding. */
  readonly isUnrelated: boolean;
  readonly changes?: Changes;
  /** The key for a new cache, if one may be written. */
  readonly key?: string;
  /** The cache, if it is still valid for `HEAD`. */
  readonly cache?: WatchCache;
}

/** `root` is where a hook starts, and `program` is our own file. */
export function readStagedDiff(root: string, program: string): StagedDiff {
  let found: StagedDiff = { isUnrelated: false };
  try {
    const { GIT_DIR, GIT_WORK_TREE } = process.env;
    const gitDirectory = gitDirectoryAt(join(root, ".git"));
    if (!gitDirectory || GIT_WORK_TREE || (GIT_DIR && gitDirectoryAt(resolve(root, GIT_DIR)) !== gitDirectory))
      return found;
    const changes = changesIn(recordsNow(root, ["diff", "--cached", ...RAW_DIFF]));
    if ([...changes.values()].some(({ status }) => status === "U")) return found;
    const key = keyOf(root, program);
    found = { isUnrelated: false, changes, key };
    const cache = readCache(gitDirectory);
    if (cache?.key !== key || isAnyNamed(changes.keys(), cache.watch.agentFiles)) return found;
    if (!holdsAtHead(root, gitDirectory, cache)) return found;
    return { ...found, cache, isUnrelated: !touches(cache.watch, changes) && !mayTrigger(cache, changes) };
  } catch {
    return found;
  }
}

/** Whether the cache shows that an agent's tool call cannot matter. */
export function areEditsUnrelated(root: string, program: string, { head, changes, own }: Edits): boolean {
  try {
    const gitDirectory = gitDirectoryAt(join(root, ".git"));
    const cache = gitDirectory ? readCache(gitDirectory) : undefined;
    if (!gitDirectory || cache?.key !== keyOf(root, program)) return false;
    // An earlier edit may have added an import, of which the cache does not know.
    if (touches(cache.watch, changes) || mayTrigger(cache, own)) return false;
    return head === cache.commit || holdsAtHead(root, gitDirectory, cache);
  } catch {
    return false;
  }
}

function mayTrigger({ triggers, computedConfig }: WatchCache, changes: Changes): boolean {
  return computedConfig !== undefined || isTriggered(triggers, changes) || pathsToLookFor(triggers, changes).length > 0;
}

function holdsAtHead(root: string, gitDirectory: string, { watch, commit }: WatchCache): boolean {
  // Git would read the index for nothing.
  const env = { GIT_INDEX_FILE: join(gitDirectory, "no-index") };
  const since = changesIn(recordsNow(root, ["diff-tree", "-r", ...RAW_DIFF, commit, "HEAD", "--"], env));
  return since.size <= MAX_CHANGES_SINCE && !touches(watch, since);
}

function keyOf(root: string, program: string): string {
  const { ino, size, ctimeMs } = statSync(program);
  const configs = configPlacesIn(root).map((name) => [name, readFileSync(join(root, name), "latin1")]);
  return JSON.stringify([ino, size, ctimeMs, root, configs]);
}

/** The file holds its text twice. That shows any damage, and a checksum's module would take longer to load. */
function readCache(gitDirectory: string): WatchCache | undefined {
  const [text = "", copy] = readFileSync(join(gitDirectory, FILE), "utf8").split("\n");
  if (text !== copy) return undefined;
  const cache: WatchCache = JSON.parse(text);
  const isCurrent = Object.entries(cache.extendedFiles).every(
    ([file, known]) => readFileSync(file, "latin1") === known,
  );
  return isCurrent ? cache : undefined;
}

export function textsOf(files: readonly string[]): Record<string, string> {
  return Object.fromEntries(files.map((file) => [file, readFileSync(file, "latin1")]));
}

export function writeCache(gitDirectory: string, cache: WatchCache): void {
  const text = JSON.stringify(cache);
  const temporary = join(gitDirectory, `${FILE}.${process.pid}`);
  try {
    writeFileSync(temporary, `${text}\n${text}\n`, { flag: "wx" });
    renameSync(temporary, join(gitDirectory, FILE));
  } catch {
    // Where git's directory is read-only, every commit records the watch anew.
    rmSync(temporary, { force: true, recursive: true });
  }
}
