// The plugins of a repository: each folder that has a manifest, or that a marketplace here lists.

import { oncePer } from "../../../collections.ts";
import { foldersHolding } from "../../../loading/plugins/marketplaces.ts";
import type { ConfigFile } from "../../../model/config-file.ts";
import type { Launch, Project } from "../../../model/project.ts";
import type { Reason } from "../../../model/reason.ts";
import { childOf, isWithin, nameOf, ROOT } from "../../../snapshot/paths.ts";
import type { Snapshot } from "../../../snapshot/snapshot.ts";
import { stringsOf } from "../../../text/values.ts";
import { type Components, componentsOf } from "./components.ts";
import { type Declaration, MANIFEST, MANIFEST_READER } from "./files.ts";
import { type MarketplaceEntry, marketplacesIn } from "./marketplaces.ts";

/** Its components are those that its author meant, even if it does not load, so that one mistake hides no other. */
export interface Plugin extends Components {
  readonly root: string;
  /** The prefix of its agents, skills and commands. */
  readonly name: string;
  /** Why none of it loads. */
  readonly skipped?: Reason;
  readonly manifest?: ConfigFile;
  readonly entry?: MarketplaceEntry;
  readonly declarations: readonly Declaration[];
}

/** The plugin in a folder: as `--plugin-dir` gives it or, with an entry, as that marketplace installs it. */
function pluginAt(snapshot: Snapshot, root: string, entry?: MarketplaceEntry): Plugin {
  const manifest = MANIFEST_READER.read(snapshot, childOf(root, MANIFEST));
  const declarations = [
    ...(manifest ? [{ file: manifest, at: [], fields: manifest.meant }] : []),
    ...(entry ? [entry] : []),
  ];
  const components = componentsOf(snapshot, root, declarations, { listsEverySkill: entry?.marketplaceRoot === root });
  const name = declarations.map(({ fields }) => fields.name).find((value) => typeof value === "string");
  return {
    ...components,
    root,
    name: name ?? nameOf(root === ROOT ? snapshot.place.root : root),
    skipped: whySkipped(manifest, components.hookFiles),
    manifest,
    entry,
    declarations,
  };
}

function whySkipped(manifest: ConfigFile | undefined, hookFiles: readonly ConfigFile[]): Reason | undefined {
  const broken = manifest?.isDropped
    ? manifest
    : hookFiles.find(({ syntaxMistakes, valueMistakes }) => valueMistakes.length > 0 && !syntaxMistakes.length);
  if (broken) return { cause: "broken-plugin", config: broken.path };
  return manifest?.meant.defaultEnabled === false ? { cause: "turned-off", setting: "defaultEnabled" } : undefined;
}

/** The plugins that a launch is given, whether they load or not. */
export function launchedPlugins(snapshot: Snapshot, { plugins = [] }: Launch): Plugin[] {
  const given = [...new Set(plugins)].map((root) => pluginAt(snapshot, root));
  return given.map((plugin) => {
    const needed = stringsOf(plugin.manifest?.meant.dependencies).map((id) => id.replace(/@.*/s, ""));
    const name = needed.find((each) => !given.some((other) => other.name === each));
    return name && !plugin.skipped ? { ...plugin, skipped: { cause: "needs-plugin", name } } : plugin;
  });
}

/** Every plugin, payload included. Several entries of a marketplace may share a folder, and so its files. */
export function pluginsIn(snapshot: Snapshot): Plugin[] {
  return snapshot.memo(pluginsIn, () => {
    const listed = marketplacesIn(snapshot)
      .flatMap(({ entries }) => entries)
      .flatMap((entry) => (isPluginFolder(snapshot, entry) ? [pluginAt(snapshot, entry.folder, entry)] : []));
    const roots = new Set(listed.map(({ root }) => root));
    const unlisted = foldersHolding(snapshot, MANIFEST).filter((root) => !roots.has(root));
    return [...listed, ...unlisted.map((root) => pluginAt(snapshot, root))];
  });
}

function isPluginFolder(snapshot: Snapshot, entry: MarketplaceEntry): entry is MarketplaceEntry & { folder: string } {
  const { folder, marketplaceRoot } = entry;
  if (folder === undefined || !isWithin(folder, marketplaceRoot) || nameOf(folder) === ".claude-plugin") return false;
  return snapshot.resolve(folder).kind === "directory";
}

/** The plugins outside templates and fixtures. A plugin may be one skill, so its folder is tested, not a file inside. */
export const pluginsOf = oncePer(({ snapshot, isPayload }: Project): Plugin[] =>
  pluginsIn(snapshot).filter(({ root }) => !isPayload(root)),
);
