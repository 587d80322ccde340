// Where an agent finds MCP servers.

import type { ConfigFile, ConfigObject } from "../../model/config-file.ts";
import type { Launch, Project } from "../../model/project.ts";
import type { ServerDialect, ServerFile, ServerReader } from "../../model/servers.ts";
import { childOf, isWithin, joinPath, nameOf, ROOT } from "../../snapshot/paths.ts";
import type { Snapshot } from "../../snapshot/snapshot.ts";
import type { JsonPath } from "../../text/json.ts";
import { foldKey, isRecord, valueAt } from "../../text/values.ts";
import { configReader } from "../config-file.ts";
import { LENIENT_JSON } from "../hooks/files.ts";
import { directoriesFrom, directoriesHolding, exists } from "../walk.ts";

/** The key that holds the servers in every agent's plugin manifest, and in the files that a manifest names. */
const PLUGIN_KEY = "mcpServers";

const PLUGIN_FILE = configReader({ syntax: "JSON", allows: ["bom", "blank"] });

/** The server configs of a project, at any depth, and of its plugins. Templates and fixtures are left out. */
export function serverFilesIn(project: Project, dialect: ServerDialect, all: readonly ServerReader[]): ServerFile[] {
  const { snapshot, isPayload } = project;
  // A folder counts by its own name, since it may be a link.
  const places = [...new Set(dialect.files.map((name) => name.replace(/\/.*/, "/")))];
  const homes = dialect.from === "root" ? [ROOT] : directoriesHolding(snapshot, places);
  const files = [
    ...pluginRoots(snapshot, dialect).flatMap((root) => (isPayload(root) ? [] : pluginFiles(snapshot, dialect, root))),
    ...homes
      .flatMap((home) => projectFiles(snapshot, dialect, home))
      .filter((found) => !isPayload(found.file.path) && !isAnotherTools(snapshot, found, all)),
  ];
  // Packages may link to one file, and a manifest may name the file that is read anyway.
  const isSame = (a: ServerFile, b: ServerFile): boolean =>
    a.file.path === b.file.path && String(a.inline) === String(b.inline);
  return files.filter((found, index) => files.findIndex((other) => isSame(found, other)) === index);
}

/** The server configs that the agent reads in one launch. If two define the same name, the later file wins. */
export function serverFilesAt(snapshot: Snapshot, dialect: ServerDialect, launch: Launch): ServerFile[] {
  const { start, plugins = [] } = launch;
  const homes = directoriesFrom(snapshot, dialect.from, start);
  const roots = dialect.plugin?.launched?.(snapshot, launch) ?? plugins.filter(isPluginOf(snapshot, dialect));
  return [
    ...roots.flatMap((root) => pluginFiles(snapshot, dialect, root)),
    ...homes.flatMap((home) => projectFiles(snapshot, dialect, home)),
  ];
}

export function projectFiles(snapshot: Snapshot, dialect: ServerDialect, home: string): ServerFile[] {
  const files = dialect.files.flatMap((name) => dialect.read(snapshot, childOf(home, name)) ?? []);
  return files.map((file) => {
    const isHidden = dialect.readsOnlyFirstFile && file.path !== files[0]?.path;
    return { file, home, isPlugin: false, hiddenBy: isHidden ? files[0]?.path : undefined };
  });
}

function pluginRoots(snapshot: Snapshot, { plugin }: ServerDialect): readonly string[] {
  return plugin ? (plugin.roots?.(snapshot) ?? directoriesHolding(snapshot, plugin.manifests)) : [];
}

function isPluginOf(snapshot: Snapshot, dialect: ServerDialect): (root: string) => boolean {
  return (root) => pluginRoots(snapshot, dialect).includes(root);
}

/** A file in a folder such as .vscode is that tool's, and one beside a plugin's manifest is shipped with the plugin. */
function isAnotherTools(snapshot: Snapshot, { file, home }: ServerFile, all: readonly ServerReader[]): boolean {
  if (home !== ROOT && nameOf(home).startsWith(".")) return true;
  return all.some(
    ({ dialect }) =>
      dialect.plugin?.defaultFile !== undefined &&
      file.path === childOf(home, dialect.plugin.defaultFile) &&
      (isPluginOf(snapshot, dialect)(home) || (home !== ROOT && exists(snapshot, childOf(home, "plugin.json")))),
  );
}

export function pluginFiles(snapshot: Snapshot, { plugin }: ServerDialect, root: string): ServerFile[] {
  if (!plugin) return [];
  const manifest = plugin.manifests.map((name) => LENIENT_JSON.read(snapshot, childOf(root, name))).find(Boolean);
  const place = { home: root, isPlugin: true };
  const named = (written: unknown): ServerFile[] => {
    const path = typeof written === "string" && written.endsWith(".json") ? joinPath(root, written) : undefined;
    const file = path !== undefined && isWithin(path, root) && PLUGIN_FILE.read(snapshot, path);
    return file ? [{ ...place, file }] : [];
  };
  const field = manifest?.meant[PLUGIN_KEY];
  const declared = [field].flat().flatMap((value, index): ServerFile[] => {
    const inline = Array.isArray(field) ? [PLUGIN_KEY, index] : [PLUGIN_KEY];
    return manifest && isRecord(value) ? [{ ...place, file: manifest, inline }] : named(value);
  });
  return [...named(plugin.defaultFile), ...declared];
}

/** One server, as it is written. */
export interface ServerEntry extends ConfigObject {
  readonly name: string;
}

/** Where the agent looks for the servers of a file. */
export function placeOfServers({ file, inline, isPlugin }: ServerFile, dialect: ServerDialect): JsonPath {
  const key = isPlugin ? PLUGIN_KEY : dialect.key;
  const isOptional = isPlugin || dialect.isKeyOptional;
  return inline ?? (isOptional && !(key in file.meant) ? [] : [key]);
}

export function entriesAt(file: ConfigFile, at: JsonPath): ServerEntry[] {
  const table = valueAt(file.meant, at);
  return Object.entries(isRecord(table) ? table : {}).flatMap(([name, fields]) => {
    if (!isRecord(fields)) return [];
    // People write remarks as keys, and the top of a file holds other things too.
    const mayBeOther = !at.length || /^[_/#$]/.test(name) || Object.values(fields).some(looksLikeServer);
    return looksLikeServer(fields) || !mayBeOther ? { name, fields, at: [...at, name] } : [];
  });
}

/** The keys under which one product or another takes a server's URL. */
export const URL_KEYS = ["url", "httpUrl", "serverUrl"];

function looksLikeServer(value: unknown): boolean {
  return isRecord(value) && ["command", ...URL_KEYS].some((key) => value[key] !== undefined && !isRecord(value[key]));
}

/** Servers that stand under another agent's key, or under none, and that the file does not also hold where it should. */
export function misplacedEntries(
  source: ServerFile,
  dialect: ServerDialect,
  all: readonly ServerReader[],
): { at: JsonPath; entries: ServerEntry[] }[] {
  const { file, inline } = source;
  if (inline) return [];
  const proper = placeOfServers(source, dialect);
  const names = entriesAt(file, proper).map(({ name }) => name);
  const known = all.map((reader) => foldKey(reader.dialect.key));
  const keys = Object.keys(file.meant).filter((key) => key !== proper[0] && known.includes(foldKey(key)));
  // In a general settings file, a top-level object with a `command` may not be a server.
  const mayBeAtTop = proper.length > 0 && nameOf(file.path).endsWith("mcp.json");
  return [...keys.map((key) => [key]), ...(mayBeAtTop ? [[]] : [])]
    .map((at) => ({
      at,
      entries: entriesAt(file, at).filter(({ name, fields }) => looksLikeServer(fields) && !names.includes(name)),
    }))
    .filter(({ entries }) => entries.length > 0);
}
