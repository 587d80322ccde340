// Claude Code updates an installed plugin only when its version differs, whatever else has changed.

import { isDeepStrictEqual } from "node:util";
import { groupBy } from "../../../collections.ts";
import { rewritten } from "../../../edits/config.ts";
import { edit, unsafe } from "../../../edits/fixes.ts";
import { stepOf } from "../../../edits/renames.ts";
import { placeOf } from "../../../loading/config-file.ts";
import { entriesIn } from "../../../loading/plugins/marketplaces.ts";
import type { ConfigFile } from "../../../model/config-file.ts";
import type { FoundLoss } from "../../../model/losses/index.ts";
import type { Project, Step } from "../../../model/project.ts";
import type { Fix } from "../../../model/report.ts";
import { joinPath, ROOT } from "../../../snapshot/paths.ts";
import type { Snapshot } from "../../../snapshot/snapshot.ts";
import { isRecord } from "../../../text/values.ts";
import { deliveredPaths } from "./delivered.ts";
import { type Declaration, MANIFEST_READER, MARKETPLACE_READER } from "./files.ts";
import { marketplacesIn } from "./marketplaces.ts";
import { type Plugin, pluginsOf } from "./plugins.ts";

/** The fields of a manifest or an entry that change what a plugin does. The others only describe it. */
const WORKING_FIELDS = [
  "agents",
  "commands",
  "skills",
  "hooks",
  "mcpServers",
  "lspServers",
  "outputStyles",
  "userConfig",
];
const GIT_SOURCES = ["github", "url", "git-subdir"];
const RELEASE_CONFIGS = ["release-please-config.json", ".releaserc*", ".versionrc*", ".bumpversion.*"];

type Fields = Declaration["fields"];

export function undeliveredChanges(project: Project): FoundLoss<"undelivered">[] {
  const steps = stepsOf(project);
  if (!steps.length) return [];
  const losses = pluginsOf(project).flatMap((plugin) => {
    const entry = plugin.entry ?? entryByAddress(project.snapshot, plugin);
    return entry ? lossOf(project, { ...plugin, entry }, steps) : [];
  });
  // Several entries may share one manifest.
  return groupBy(losses, ({ at }) => `${at.path}\0${at.span?.start}`).map(([first]) => first);
}

/** A marketplace often lists the plugin beside it by the repository's address. One that is pinned gets no change anyway. */
function entryByAddress(snapshot: Snapshot, { name, root }: Plugin): Plugin["entry"] {
  const entries = marketplacesIn(snapshot).flatMap((marketplace) => marketplace.entries);
  return entries.find(({ fields: { source, ...fields } }) => {
    if (fields.name !== name || !isRecord(source) || source.sha !== undefined || source.ref !== undefined) return false;
    return GIT_SOURCES.includes(String(source.source)) && joinPath(ROOT, String(source.path ?? ROOT)) === root;
  });
}

/** The changes to check. None in the hook, since a commit is no release. With `--since`, the whole branch is one change. */
function stepsOf({ diff, history = [] }: Project): readonly Step[] {
  if (!diff) return history;
  return diff.isSinceRef ? [stepOf(diff)] : [];
}

function lossOf(project: Project, plugin: Plugin, steps: readonly Step[]): FoundLoss<"undelivered">[] {
  const { snapshot, diff } = project;
  // The manifest comes first, and its version wins.
  const holder = plugin.declarations.find(({ fields }) => typeof fields.version === "string");
  if (!holder || plugin.skipped?.cause === "broken-plugin") return [];
  if (diff && isRaisedByTool(snapshot, holder.file)) return [];
  const version = String(holder.fields.version);
  const listed = stepsSince(steps, plugin.entry, () => true);
  const unreleased = stepsSince(listed, holder, (fields) => fields.version === version);
  const paths = [...changedFiles(snapshot, plugin, unreleased), ...changedDeclarations(plugin, unreleased)];
  if (!paths.length) return [];

  const inEntry = plugin.entry?.fields.version;
  const overruled = typeof inEntry === "string" && inEntry !== version ? inEntry : undefined;
  const next = /^v?\d+\.\d+\.\d+$/.test(version)
    ? version.replace(/\d+$/, (patch) => `${Number(patch) + 1}`)
    : undefined;
  const since = steps[unreleased.length]?.commit;
  return [
    {
      at: placeOf(holder.file, [...holder.at, "version"]),
      data: { plugin: plugin.name, version, next, overruled, paths, since },
      fix: next === undefined ? undefined : raised(plugin, version, next),
    },
  ];
}

/** Whether a release tool manages this file's version. It raises the version in a commit of its own. */
function isRaisedByTool(snapshot: Snapshot, { path }: ConfigFile): boolean {
  const name = path.split("/").slice(-2).join("/");
  const configs = snapshot.matchingNames(RELEASE_CONFIGS);
  return configs.some((config) => snapshot.read(config)?.content.text.includes(name));
}

/** What a manifest or an entry held before a step. Undefined if it was not there. */
function fieldsBefore(step: Step, { file, at, fields }: Declaration): Fields | undefined {
  const content = step.paths.has(file.path) ? step.contentBefore(file.path) : step.before().read(file.path)?.content;
  if (!content) return undefined;
  if (!at.length) return MANIFEST_READER.parse(content).meant;
  return entriesIn(MARKETPLACE_READER.parse(content)).find((entry) => entry.fields.name === fields.name)?.fields;
}

/** The newest steps, back to the last one before which the declaration was missing or did not pass the test. */
function stepsSince(
  steps: readonly Step[],
  declaration: Declaration | undefined,
  test: (fields: Fields) => boolean,
): readonly Step[] {
  if (!declaration) return steps;
  // The newest step also holds what a fix has just written, which its paths do not show.
  const changing = steps.filter(({ paths }, index) => index === 0 || paths.has(declaration.file.path));
  // Asking for every text first lets git fetch them all at once.
  for (const step of changing) step.contentBefore(declaration.file.path);
  const first = changing.find((step) => {
    const before = fieldsBefore(step, declaration);
    return !before || !test(before);
  });
  return first ? steps.slice(0, steps.indexOf(first)) : steps;
}

function changedFiles(snapshot: Snapshot, plugin: Plugin, steps: readonly Step[]): string[] {
  if (!steps.some(({ paths }) => paths.size)) return [];
  const isDelivered = deliveredPaths(snapshot, plugin);
  const changes = steps.flatMap((step) => [...step.paths.keys()].filter(isDelivered).map((path) => ({ path, step })));
  const changed = groupBy(changes, ({ path }) => path).filter((alike) => {
    if (alike.length === 1) return true;
    // A later step may have undone it.
    const { path, step } = alike.at(-1) ?? alike[0];
    const before = step.contentBefore(path);
    const now = snapshot.node(path)?.content;
    return before && now ? !before.equals(now) : before !== now;
  });
  return changed.map(([{ path }]) => path).sort();
}

function changedDeclarations({ declarations }: Plugin, steps: readonly Step[]): string[] {
  return declarations.flatMap((declaration) => {
    // An entry is read from the marketplace, which is always fetched anew.
    const oldest = declaration.at.length ? undefined : steps.findLast(({ paths }) => paths.has(declaration.file.path));
    const before = oldest && fieldsBefore(oldest, declaration);
    const differs = before && WORKING_FIELDS.some((key) => !isDeepStrictEqual(before[key], declaration.fields[key]));
    return differs ? [declaration.file.path] : [];
  });
}

function raised({ declarations }: Plugin, version: string, next: string): Fix | undefined {
  const changes = declarations
    .filter(({ fields }) => fields.version === version)
    .map(({ file, at }) => ({ file, edits: rewritten(file, [...at, "version"], next) }));
  if (changes.some(({ edits }) => !edits.length)) return undefined;
  return unsafe(...changes.map(({ file, edits }) => edit(file.path, ...edits)));
}
