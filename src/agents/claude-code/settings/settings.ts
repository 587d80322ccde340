import { configReader } from "../../../loading/config-file.ts";
import type { ConfigFile } from "../../../model/config-file.ts";
import { chainTo, childOf, ROOT } from "../../../snapshot/paths.ts";
import type { Snapshot } from "../../../snapshot/snapshot.ts";
import { globMatcher } from "../../../text/glob.ts";
import { valueMistakesOf } from "../../../text/validator.ts";
import { isRecord } from "../../../text/values.ts";
import { misplacedHooks } from "../hooks/misplaced-guards.ts";
import { validateMcpFile, validateMcpServer, validateSettings } from "../shapes.validators.ts";
import { AGENTS_MD_PLUGINS, OPAQUE_KEYS } from "../vocabulary.ts";

export const SETTINGS = ".claude/settings.json";
export const LOCAL_SETTINGS = ".claude/settings.local.json";
export const MCP_CONFIG = ".mcp.json";

export const SETTINGS_READER = configReader({
  syntax: "JSON",
  allows: ["bom", "blank", "utf-16"],
  check: (value) => [...valueMistakesOf(validateSettings, value), ...misplacedHooks(value, OPAQUE_KEYS.settings)],
});

export const MCP_READER = configReader({
  syntax: "JSON",
  allows: ["bom", "blank"],
  check: (value) => valueMistakesOf(validateMcpFile, value),
});

export interface ClaudeSettings {
  readonly readsAgentsMd: boolean;
  /** By `claudeMdExcludes`, which is matched against absolute paths. */
  excludes(path: string): boolean;
}

export interface SettingsFile extends ConfigFile {
  /** The directory whose settings these are. */
  readonly home: string;
}

/** By default the team's file, and then the personal one. */
export function settingsIn(snapshot: Snapshot, home: string, names = [SETTINGS, LOCAL_SETTINGS]): SettingsFile[] {
  return names.flatMap((name) => {
    const file = SETTINGS_READER.read(snapshot, childOf(home, name));
    return file ? [{ ...file, home }] : [];
  });
}

/** Only the start directory's own settings apply, and the personal ones at the root. */
export function settingsApplied(snapshot: Snapshot, start: string, withPersonal: boolean): SettingsFile[] {
  const homes = withPersonal ? [...new Set([ROOT, start])] : [];
  const personal = homes.flatMap((home) => settingsIn(snapshot, home, [LOCAL_SETTINGS]));
  return [...settingsIn(snapshot, start, [SETTINGS]), ...personal].filter(({ isDropped }) => !isDropped);
}

export function settingLayers(snapshot: Snapshot, start: string, withPersonal: boolean): ConfigFile["applied"][] {
  return settingsApplied(snapshot, start, withPersonal).map(({ applied }) => applied);
}

export function settingsFor(snapshot: Snapshot, start: string, withPersonal: boolean): ClaudeSettings {
  const layers = settingLayers(snapshot, start, withPersonal);
  const plugins = Object.assign({}, ...layers.map((layer) => layer.enabledPlugins));
  const patterns = layers.flatMap((layer) => (layer.claudeMdExcludes ?? []) as string[]);
  const matchers = patterns.flatMap((pattern) => globMatcher(pattern) ?? []);
  return {
    readsAgentsMd: AGENTS_MD_PLUGINS.map((id) => plugins[id]).find((value) => value !== undefined) !== false,
    excludes: (path) => matchers.some((matches) => matches(`${snapshot.place.root}/${path}`)),
  };
}

/** The well-formed servers of every `.mcp.json` from the root down to `start`. */
export function mcpServersFor(snapshot: Snapshot, start: string): string[] {
  return chainTo(start).flatMap((home) => {
    const servers = MCP_READER.read(snapshot, childOf(home, MCP_CONFIG))?.applied.mcpServers;
    return isRecord(servers) ? Object.keys(servers).filter((name) => validateMcpServer(servers[name])) : [];
  });
}
