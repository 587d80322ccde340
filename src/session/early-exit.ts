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
import type { RepositoryReader } from "./reader.ts";
import type { Commit } from "./run/open.ts";
import { prefetch, settle } from "./run/settle.ts";
import { BUILT_IN_TRIGGERS } from "./triggers.built.ts";

/** False only if the staged changes can neither bring a finding about nor be involved in one. */
export function commitMayMatter(reader: RepositoryReader, commit: Commit, diff?: StagedDiff): Promise<boolean> {
  return mayMatter(reader, commit.snapshot, commit.staged, (triggers) => watchOfHead(reader, commit, triggers, diff));
}

/** Like `commitMayMatter`, for changes to the working tree. */
export function editsMayMatter(
  reader: RepositoryReader,
  source: Source,
  snapshot: Snapshot,
  edits: Changes,
): Promise<boolean> {
  return mayMatter(reader, snapshot, edits, () => record(reader, source));
}

/** `snapshot` has the changes in it. The watch may be of the version before them or after. */
async function mayMatter(
  reader: RepositoryReader,
  snapshot: Snapshot,
  changes: Changes,
  getWatch: (triggers: TriggerSet) => Promise<Watch | undefined>,
): Promise<boolean> {
  if (!changes.size) return false;
  if (isAnyNamed(changes.keys(), AGENT_FILES)) return true;
  const triggers = await triggersIn(reader);
  if (isTriggered(triggers, changes)) return true;
  const watch = await getWatch(triggers);
  if (!watch || touches(watch, changes)) return true;
  const paths = pathsToLookFor(triggers, changes);
  return paths.length > 0 && settle(reader.workspace.repository, () => isAnyMentioned(snapshot, watch, paths));
}

async function triggersIn(reader: RepositoryReader): Promise<TriggerSet> {
  const config = await reader.config();
  if (!config) return BUILT_IN_TRIGGERS;
  const { plugins, rules, overrides } = (config.value ?? {}) as Config;
  const sections = [rules, ...(Array.isArray(overrides) ? overrides.map((override) => override?.rules) : [])];
  const hasOptions = sections.some((section) => Object.values(section ?? {}).some(Array.isArray));
  const triggers =
    plugins !== undefined || hasOptions
      ? (await import("../watch/triggers.ts")).triggersOf((await reader.plan({})).rules.filter(({ isOn }) => isOn))
      : BUILT_IN_TRIGGERS;
  const configFiles = config.layers.map(({ name }) => `^${name.replace(/[^\w/]/g, "\\$&")}$`);
  return { ...triggers, paths: [...triggers.paths, ...configFiles] };
}

/** From the cache, or else recorded and cached. `HEAD` is linted, not the index, which may change meanwhile. */
async function watchOfHead(
  reader: RepositoryReader,
  { disk, index }: Commit,
  triggers: TriggerSet,
  diff?: StagedDiff,
): Promise<Watch | undefined> {
  const config = await reader.config();
  const extendedFiles = textsOf(config?.files.filter((file) => file !== config.file) ?? []);
  const computedConfig = jsonIfComputed(config);
  if (diff?.cache && diff.cache.computedConfig === computedConfig) return diff.cache.watch;

  const { repository } = reader.workspace;
  const commit = await repository.ask(["rev-parse", "--verify", "--quiet", "HEAD"], { ok: [0, 1] });
  if (!commit) return undefined;
  // Git lists the files while the code loads.
  const [entries] = await Promise.all([readCommit(repository, commit), reader.plan({})]);
  const watch = await record(reader, new CommitSource({ repository, disk, index }, entries));
  if (watch && diff?.key)
    writeCache(repository.gitDirectory, { key: diff.key, commit, watch, triggers, computedConfig, extendedFiles });
  return watch;
}

async function record(reader: RepositoryReader, source: Source): Promise<Watch | undefined> {
  const { repository } = reader.workspace;
  const [plan, { recordWatch }] = await Promise.all([
    reader.plan({}),
    import("./core.ts"),
    prefetch(repository, new Snapshot(source)),
  ]);
  return settle(repository, () => recordWatch(source, plan));
}

function jsonIfComputed(config: FoundConfig | undefined): string | undefined {
  return config?.runsCode ? JSON.stringify({ ...(config.value as Config), plugins: undefined }) : undefined;
}
