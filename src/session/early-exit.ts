// Whether a commit can matter at all. What can is derived from the agents' descriptors and the rules' triggers.
import type { Config, FoundConfig } from "../config/config.ts";
import { readCommit } from "../git/entries.ts";
import type { Repository } from "../git/repository.ts";
import { CommitSource } from "../git/tree-source.ts";
import { isAnyNamed } from "../snapshot/names.ts";
import { Snapshot } from "../snapshot/snapshot.ts";
import { isAnyMentioned, WATCHED_NAMES, watchOf } from "../watch/survey.ts";
import { type Alarms, type Changes, rings, touches, withdrawnPaths } from "../watch/watch.ts";
import { BUILT_IN_ALARMS } from "./alarms.built.ts";
import type { Reading } from "./reading.ts";
import type { Commit } from "./run/commit.ts";
import { settle } from "./run/settle.ts";

/** False only if the changes, which have led to `snapshot`, can neither bring a finding about nor be involved in one. */
export async function mayMatter(reading: Reading, snapshot: Snapshot, changes: Changes): Promise<boolean> {
  if (!changes.size) return false;
  if (isAnyNamed(changes.keys(), WATCHED_NAMES)) return true;
  const alarms = await alarmsIn(reading);
  if (rings(alarms, changes)) return true;
  const withdrawn = withdrawnPaths(alarms, changes);
  const { repository } = reading.workspace;
  const watch = await settle(repository, () => watchOf(snapshot));
  if (touches(watch, changes)) return true;
  return withdrawn.length > 0 && settle(repository, () => isAnyMentioned(snapshot, watch, withdrawn));
}

async function alarmsIn(reading: Reading): Promise<Alarms> {
  const config = await reading.config();
  if (!config) return BUILT_IN_ALARMS;
  const { plugins, startDirs, rules, overrides } = (config.value ?? {}) as Config;
  const sections = [rules, ...(Array.isArray(overrides) ? overrides.map((override) => override?.rules) : [])];
  const hasOptions = sections.some((section) => Object.values(section ?? {}).some(Array.isArray));
  const alarms =
    plugins !== undefined || hasOptions
      ? (await import("../watch/alarms.ts")).alarmsOf((await reading.plan({})).rules.filter(({ isOn }) => isOn))
      : BUILT_IN_ALARMS;
  const own = `^${config.name.replace(/[^\w/]/g, "\\$&")}$`;
  return { ...alarms, paths: [...alarms.paths, own], anyPath: startDirs !== undefined };
}

/** Leaves the next hook a note. It is worked out from `HEAD` itself, as the index may change meanwhile. */
export async function leaveNote(reading: Reading, { disk, index }: Commit, stamp: string): Promise<void> {
  const { repository } = reading.workspace;
  const commit = isRepeatable(await reading.config()) && (await headOf(repository));
  if (!commit) return;
  const snapshot = new Snapshot(new CommitSource({ repository, disk, index }, await readCommit(repository, commit)));
  const [watch, alarms] = [await settle(repository, () => watchOf(snapshot)), await alarmsIn(reading)];
  (await import("../watch/note.ts")).writeNote(repository.gitDirectory, { stamp, commit, watch, alarms });
}

/** A script may give another result tomorrow, though its text is the same. */
function isRepeatable(config: FoundConfig | undefined): boolean {
  return !config || (!/\.[cm]?js$/.test(config.name) && (config.value as Config | null)?.plugins === undefined);
}

function headOf(repository: Repository): Promise<string> {
  return repository.ask(["rev-parse", "--verify", "--quiet", "HEAD"], { ok: [0, 1] });
}
