// Decides whether a change needs a lint, when the cache alone could not say.
import { AGENT_FILES } from "../agents/names.built.ts";
import type { Config, FoundConfig } from "../config/config.ts";
import { readCommit } from "../git/entries.ts";
import { CommitSource } from "../git/tree-source.ts";
import { isAnyNamed } from "../snapshot/names.ts";
import { Snapshot } from "../snapshot/snapshot.ts";
import type { Source } from "../snapshot/source.ts";
import { type StagedDiff, textsOf, writeCache } from "../watch/cache.ts";
import { isAnyMentioned } from "../watch/mentions.ts";
import { type Changes, isTriggered, pathsToLookFor, type TriggerSet, touches, type Watch } from "../watch/watch.ts";
import type { Reading } from "./reading.ts";
import type { Commit } from "./run/commit.ts";
import { prefetch } from "./run/prefetch.ts";
import { settle } from "./run/settle.ts";
import { BUILT_IN_TRIGGERS } from "./triggers.built.ts";

/** False only if the staged changes can neither bring a finding about nor be involved in one. */
export function commitMayMatter(reading: Reading, commit: Commit, diff?: StagedDiff): Promise<boolean> {
  return mayMatter(reading, commit.snapshot, commit.staged, (triggers) => watchOfHead(reading, commit, triggers, diff));
}

/** The same for changes that have been made to the working tree. */
export function editsMayMatter(reading: Reading, source: Source, snapshot: Snapshot, edits: Changes): Promise<boolean> {
  return mayMatter(reading, snapshot, edits, () => record(reading, source));
}

/** `snapshot` has the changes in it. The watch may be of the version before them or after. */
async function mayMatter(
  reading: Reading,
  snapshot: Snapshot,
  changes: Changes,
  getWatch: (triggers: TriggerSet) => Promise<Watch | undefined>,
): Promise<boolean> {
  if (!changes.size) return false;
  if (isAnyNamed(changes.keys(), AGENT_FILES)) return true;
  const triggers = await triggersIn(reading);
  if (isTriggered(triggers, changes)) return true;
  const watch = await getWatch(triggers);
  if (!watch || touches(watch, changes)) return true;
  const paths = pathsToLookFor(triggers, changes);
  return paths.length > 0 && settle(reading.workspace.repository, () => isAnyMentioned(snapshot, watch, paths));
}

async function triggersIn(reading: Reading): Promise<TriggerSet> {
  const config = await reading.config();
  if (!config) return BUILT_IN_TRIGGERS;
  const { plugins, rules, overrides } = (config.value ?? {}) as Config;
  const sections = [rules, ...(Array.isArray(overrides) ? overrides.map((override) => override?.rules) : [])];
  const hasOptions = sections.some((section) => Object.values(section ?? {}).some(Array.isArray));
  const triggers =
    plugins !== undefined || hasOptions
      ? (await import("../watch/triggers.ts")).triggersOf((await reading.plan({})).rules.filter(({ isOn }) => isOn))
      : BUILT_IN_TRIGGERS;
  const configFiles = config.layers.map(({ name }) => `^${name.replace(/[^\w/]/g, "\\$&")}$`);
  return { ...triggers, paths: [...triggers.paths, ...configFiles] };
}

/** From the cache, or else recorded and cached. `HEAD` is linted, not the index, which may change meanwhile. */
async function watchOfHead(
  reading: Reading,
  { disk, index }: Commit,
  triggers: TriggerSet,
  diff?: StagedDiff,
): Promise<Watch | undefined> {
  const config = await reading.config();
  const extendedFiles = textsOf(config?.files.filter((file) => file !== config.file) ?? []);
  const computedConfig = jsonIfComputed(config);
  if (diff?.cache && diff.cache.computedConfig === computedConfig) return diff.cache.watch;

  const { repository } = reading.workspace;
  const commit = await repository.ask(["rev-parse", "--verify", "--quiet", "HEAD"], { ok: [0, 1] });
  if (!commit) return undefined;
  // Git lists the files while the code loads.
  const [entries] = await Promise.all([readCommit(repository, commit), reading.plan({})]);
  const watch = await record(reading, new CommitSource({ repository, disk, index }, entries));
  if (watch && diff?.key)
    writeCache(repository.gitDirectory, { key: diff.key, commit, watch, triggers, computedConfig, extendedFiles });
  return watch;
}

async function record(reading: Reading, source: Source): Promise<Watch | undefined> {
  const { repository } = reading.workspace;
  const [plan, { recordWatch }] = await Promise.all([
    reading.plan({}),
    import("./core.ts"),
    prefetch(repository, new Snapshot(source)),
  ]);
  return settle(repository, () => recordWatch(source, plan));
}

function jsonIfComputed(config: FoundConfig | undefined): string | undefined {
  return config?.runsCode ? JSON.stringify({ ...(config.value as Config), plugins: undefined }) : undefined;
}
