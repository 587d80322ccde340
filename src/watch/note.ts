// A watch that is kept in git's directory, so that most commits need neither the index's list nor any file's text.
// It may be missing, stale or damaged: in any doubt, the hook goes the long way.
import { readFileSync, renameSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { configPlacesIn } from "../config/places.ts";
import { gitDirectoryAt } from "../git/git-directory.ts";
import { changesIn, RAW_DIFF } from "../git/raw-diff.ts";
import { recordsNow } from "../git/run-git-now.ts";
import { type Alarms, type Changes, type Edits, rings, touches, type Watch, withdrawnPaths } from "./watch.ts";

const FILE = "lint-instructions-watch";

/** Once so many paths have changed since its commit, a new note makes the comparison cheap again. */
const MAX_DRIFT = 500;

export interface Note {
  /** All else that it depends on: this program, the repository's place and its config. */
  readonly stamp: string;
  /** The commit that the watch was worked out from. */
  readonly commit: string;
  readonly watch: Watch;
  readonly alarms: Alarms;
}

export interface Glance {
  readonly isIdle: boolean;
  /** Given if there is no note that holds, and a new one would be of use. */
  readonly stamp?: string;
  /** Given if git has been asked, so that it need not be asked again. */
  readonly staged?: Changes;
}

/** Whether the note shows that the staged changes cannot matter. `root` is where a hook starts. */
export function glanceAt(root: string, program: string): Glance {
  let [stamp, staged]: [string?, Changes?] = [];
  try {
    const { GIT_DIR, GIT_WORK_TREE } = process.env;
    const gitDirectory = gitDirectoryAt(join(root, ".git"));
    if (!gitDirectory || GIT_WORK_TREE || (GIT_DIR && gitDirectoryAt(resolve(root, GIT_DIR)) !== gitDirectory))
      return { isIdle: false };
    stamp = stampOf(root, program);
    staged = changesIn(recordsNow(root, ["diff", "--cached", ...RAW_DIFF]));
    if ([...staged.values()].some(({ status }) => status === "U")) return { isIdle: false };
    const note = readNote(gitDirectory);
    if (note?.stamp !== stamp) return { isIdle: false, stamp, staged };
    if (touches(note.watch, staged) || isAlarming(note, staged))
      return { isIdle: false, stamp: note.watch.isTotal ? stamp : undefined, staged };
    return holdsAtHead(root, gitDirectory, note) ? { isIdle: true } : { isIdle: false, stamp, staged };
  } catch {
    return { isIdle: false, stamp, staged };
  }
}

/** Whether the note shows that an agent's tool call cannot matter. */
export function areEditsIdle(root: string, program: string, { head, changes, own }: Edits): boolean {
  try {
    const gitDirectory = gitDirectoryAt(join(root, ".git"));
    const note = gitDirectory ? readNote(gitDirectory) : undefined;
    if (!gitDirectory || note?.stamp !== stampOf(root, program)) return false;
    // An earlier edit may have added an import, of which the note does not know.
    if (touches(note.watch, changes) || isAlarming(note, own)) return false;
    return head === note.commit || holdsAtHead(root, gitDirectory, note);
  } catch {
    return false;
  }
}

function isAlarming({ alarms }: Note, changes: Changes): boolean {
  return rings(alarms, changes) || withdrawnPaths(alarms, changes).length > 0;
}

function holdsAtHead(root: string, gitDirectory: string, { watch, commit }: Note): boolean {
  // It would read the index for nothing.
  const env = { GIT_INDEX_FILE: join(gitDirectory, "no-index") };
  const since = changesIn(recordsNow(root, ["diff-tree", "-r", ...RAW_DIFF, commit, "HEAD", "--"], env));
  return since.size <= MAX_DRIFT && !touches(watch, since);
}

function stampOf(root: string, program: string): string {
  const { ino, size, ctimeMs } = statSync(program);
  const configs = configPlacesIn(root).map((name) => [name, readFileSync(join(root, name), "latin1")]);
  return JSON.stringify([ino, size, ctimeMs, root, configs]);
}

/** The text stands twice. That shows any damage, and a checksum's module would take longer to load. */
function readNote(gitDirectory: string): Note | undefined {
  const [text = "", copy] = readFileSync(join(gitDirectory, FILE), "utf8").split("\n");
  return text === copy ? JSON.parse(text) : undefined;
}

export function writeNote(gitDirectory: string, note: Note): void {
  const [text, temporary] = [JSON.stringify(note), join(gitDirectory, `${FILE}.${process.pid}`)];
  try {
    writeFileSync(temporary, `${text}\n${text}\n`, { flag: "wx" });
    renameSync(temporary, join(gitDirectory, FILE));
  } catch {
    // Where git's directory is read-only, every commit goes the long way.
    rmSync(temporary, { force: true, recursive: true });
  }
}
