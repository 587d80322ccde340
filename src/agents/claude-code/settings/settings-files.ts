// The settings files of a project, and those among them that Claude Code drops.

import { oncePer } from "../../../collections.ts";
import { placeOf, refusalsOf } from "../../../loading/config-file.ts";
import { skipped } from "../../../loading/load-list.ts";
import type { ConfigFile, ConfiguredCommand } from "../../../model/config-file.ts";
import type { Item } from "../../../model/item.ts";
import type { FoundLoss } from "../../../model/losses/index.ts";
import type { Project } from "../../../model/project.ts";
import { chainTo, childOf } from "../../../snapshot/paths.ts";
import type { Snapshot } from "../../../snapshot/snapshot.ts";
import { isRecord, valueAt } from "../../../text/values.ts";
import { homesOf } from "../homes.ts";
import { pluginsIn } from "../plugins/plugins.ts";
import { MCP_CONFIG, MCP_READER, SETTINGS, type SettingsFile, settingsIn } from "./settings.ts";

export const settingsFilesOf = oncePer(({ snapshot, isPayload }: Project): SettingsFile[] =>
  homesOf(snapshot).flatMap((home) => (isPayload(childOf(home, SETTINGS)) ? [] : settingsIn(snapshot, home))),
);

/** The settings whose value Claude Code runs in a shell. */
const COMMAND_SETTINGS = [["statusLine", "command"], ["apiKeyHelper"]];

export function settingCommands(project: Project): ConfiguredCommand[] {
  return settingsFilesOf(project).flatMap((file) => {
    const places = COMMAND_SETTINGS.filter((at) => typeof valueAt(file.meant, at) === "string");
    return places.map((at) => ({ file, parts: [at], directory: file.home }));
  });
}

/** A plugin's servers have another loader, which was not recorded. Those in a folder such as .vscode are that tool's. */
function serversIn(snapshot: Snapshot, home: string): ConfigFile[] {
  const file = MCP_READER.read(snapshot, childOf(home, MCP_CONFIG));
  if (!file || /(?:^|\/)\.[^/]+$/.test(home)) return [];
  const isPlugin = snapshot.resolve(childOf(home, ".claude-plugin")).kind === "directory";
  return isPlugin || pluginsIn(snapshot).some(({ root }) => root === home) ? [] : [file];
}

export function* droppedSettingsLosses(project: Project): Generator<FoundLoss<"dropped-settings">> {
  const { snapshot, isPayload } = project;
  for (const file of settingsFilesOf(project)) yield* refused(file, "settings");
  const homes = homesOf(snapshot).filter((home) => !isPayload(childOf(home, MCP_CONFIG)));
  for (const file of homes.flatMap((home) => serversIn(snapshot, home))) {
    yield* refused(file, "servers");
    const [firstKey] = Object.keys(file.applied);
    if (firstKey !== undefined && !isRecord(file.applied.mcpServers))
      yield { at: placeOf(file, [firstKey], "key"), data: { holds: "servers", mistake: { kind: "no-servers" } } };
  }
}

function refused(file: ConfigFile, holds: "settings" | "servers"): FoundLoss<"dropped-settings">[] {
  return refusalsOf(file).map((refusal) => ({ ...refusal, data: { ...refusal.data, holds } }));
}

export function droppedSettings(snapshot: Snapshot, start: string): Item[] {
  return chainTo(start)
    .flatMap((home) => [...settingsIn(snapshot, home), ...serversIn(snapshot, home)])
    .filter(({ isDropped }) => isDropped)
    .map(({ path, syntaxMistakes }) =>
      skipped(path, { cause: syntaxMistakes.length ? "invalid-json" : "invalid-setting" }),
    );
}
