// Where an agent finds its hooks, from a table of files.

import { oncePer } from "../../collections.ts";
import type { ConfigFile } from "../../model/config-file.ts";
import type { HookBlock, HookDialect } from "../../model/hooks.ts";
import type { Launch, Project } from "../../model/project.ts";
import { childOf, firstOfEachPath, isWithin, joinPath, nameOf, parentOf, ROOT } from "../../snapshot/paths.ts";
import type { Snapshot } from "../../snapshot/snapshot.ts";
import { isRecord, stringsOf } from "../../text/values.ts";
import { type ConfigReader, configReader } from "../config-file.ts";
import { directoriesFrom, directoriesHolding, isFile } from "../walk.ts";

type FileRules = Pick<HookBlock, "isHookFile" | "onlyKeys"> & { readonly reader: ConfigReader };

export interface HookFiles {
  /** Where the agent looks: in the start directory, in each directory from the root down to the start, or at the root. */
  readonly from: "start" | "git-root" | "root";
  /** Files that list their events under "hooks". A name may be `folder/*.json`. */
  readonly files: readonly (FileRules & { readonly name: string })[];
  /** Another agent's files, whose hooks it runs too. Their mistakes are reported for that agent. */
  readonly borrows?: readonly string[];
  /** The key of a file that turns its hooks off. */
  readonly offSwitch?: string;
  readonly plugin: FileRules & {
    /** From the plugin's root. */
    readonly manifests: readonly string[];
    /** Other products have a manifest of this name too, so it counts only if it names hooks. */
    readonly commonManifest?: string;
    /** The first of these that exists is read, unless the manifest has a `field` that names other files. */
    readonly files: readonly string[];
    readonly field?: string;
  };
}

/** A forgiving reader, for a file whose syntax is not checked here. */
export const LENIENT_JSON = configReader({ syntax: "JSON", allows: ["comment", "trailing-comma", "bom", "blank"] });

export function hookFiles(table: HookFiles): Pick<HookDialect, "blocksIn" | "blocksAt" | "uncheckedIn" | "alsoReads"> {
  const { from, files, borrows = [], plugin } = table;
  const folders = [...new Set(files.map(({ name }) => `${parentOf(name)}/`))];
  const manifests = [...plugin.manifests, ...stringsOf(plugin.commonManifest)];
  return {
    blocksIn: oncePer(({ snapshot, isPayload }: Project) => {
      const homes = from === "root" ? [ROOT] : directoriesHolding(snapshot, folders);
      const blocks = [
        ...homes.flatMap((home) => projectBlocks(snapshot, table, home)).filter(({ file }) => !isPayload(file.path)),
        ...directoriesHolding(snapshot, manifests)
          .filter((root) => !isPayload(root))
          .flatMap((root) => pluginBlocks(snapshot, table, root)),
      ];
      // Several packages may symlink to one file, which is checked only once.
      return firstOfEachPath(blocks.map((block) => ({ path: block.file.path, block }))).map(({ block }) => block);
    }),
    blocksAt(snapshot: Snapshot, { start, plugins = [] }: Launch) {
      const homes = directoriesFrom(snapshot, from, start);
      const borrowed = borrows.flatMap((name) => LENIENT_JSON.read(snapshot, name) ?? []);
      return [
        ...homes.flatMap((home) => projectBlocks(snapshot, table, home)),
        ...borrowed.map((file) => ({ ...blockOf(table, file, ROOT), isBorrowed: true })),
        ...[...new Set(plugins)].flatMap((root) => pluginBlocks(snapshot, table, root)),
      ];
    },
    uncheckedIn: ({ snapshot, isPayload }) =>
      snapshot
        .matchingNames(files.flatMap(({ name, isHookFile }) => (isHookFile ? name : [])))
        .filter((path) => !isPayload(path) && snapshot.read(path)?.content.isTooLarge),
    alsoReads: (snapshot, { file, home, isPlugin }) =>
      borrows.includes(file.path) ||
      (isPlugin ? pluginBlocks : projectBlocks)(snapshot, table, home).some((own) => own.file.path === file.path),
  };
}

function blockOf({ offSwitch }: HookFiles, file: ConfigFile, home: string): HookBlock {
  const { hooks } = file.meant;
  const isOff = offSwitch !== undefined && file.meant[offSwitch] === true;
  const skipped = isOff ? ({ cause: "turned-off", setting: offSwitch } as const) : undefined;
  return { file, at: ["hooks"], events: isRecord(hooks) ? hooks : {}, home, isPlugin: false, skipped };
}

function projectBlocks(snapshot: Snapshot, table: HookFiles, home: string): HookBlock[] {
  return table.files.flatMap(({ name, reader, ...rules }) => {
    const folder = childOf(home, parentOf(name));
    const isEveryFile = nameOf(name) === "*.json";
    const names = isEveryFile ? snapshot.namesIn(folder).filter((each) => each.endsWith(".json")) : [nameOf(name)];
    return names.flatMap((each) => {
      const file = reader.read(snapshot, childOf(folder, each));
      // Scripts keep their own data in a folder of hooks.
      if (!file || (isEveryFile && !/"hooks"|"(?:type|bash|command)"\s*:/.test(file.content.text))) return [];
      return { ...blockOf(table, file, home), ...rules };
    });
  });
}

function pluginBlocks(snapshot: Snapshot, table: HookFiles, root: string): HookBlock[] {
  const { manifests, commonManifest, files, field, reader, ...rules } = table.plugin;
  const read = (name: string): ConfigFile | undefined => LENIENT_JSON.read(snapshot, childOf(root, name));
  const own = manifests.map(read).find(Boolean);
  // In a folder such as .codex-plugin, it is that agent's manifest.
  const mayBeCommon = commonManifest !== undefined && !/(?:^|\/)\.[^/]+$/.test(root);
  const manifest = own ?? (mayBeCommon ? read(commonManifest) : undefined);
  const named = manifest && field !== undefined ? manifest.meant[field] : undefined;
  if (!manifest || (!own && named === undefined)) return [];

  const place = { isPlugin: true, pluginRoot: root };
  if (isRecord(named)) {
    const isWrapped = isRecord(named.hooks);
    const inline = {
      at: isWrapped ? ["hooks", "hooks"] : ["hooks"],
      events: isRecord(named.hooks) ? named.hooks : named,
    };
    return [{ ...blockOf(table, manifest, root), ...place, ...inline }];
  }
  const usual = files.filter((name) => isFile(snapshot, childOf(root, name))).slice(0, 1);
  return (named === undefined ? usual : stringsOf(named))
    .map((written) => joinPath(root, written))
    .flatMap((path) => (isWithin(path, root) && reader.read(snapshot, path)) || [])
    .map((file) => ({ ...blockOf(table, file, root), ...place, ...rules }));
}
