// The settings files of a project, and those among them that Claude Code drops.

import { skipped } from "../../../loading/load-list.ts";
import type { Item } from "../../../model/item.ts";
import type { Fact } from "../../../model/losses/index.ts";
import type { Project } from "../../../model/project.ts";
import { oncePer } from "../../../snapshot/memo.ts";
import { chainTo, childOf } from "../../../snapshot/paths.ts";
import type { Snapshot } from "../../../snapshot/snapshot.ts";
import { isRecord } from "../../../text/values.ts";
import { homesOf } from "../homes.ts";
import { pluginsIn } from "../plugins/plugins.ts";
import { flawsOf, type JsonFile, placeOf } from "./json-file.ts";
import { MCP_CONFIG, mcpFileOf, SETTINGS, type SettingsFile, settingsIn } from "./settings.ts";

export const settingsFilesOf = oncePer(({ snapshot, isPayload }: Project): SettingsFile[] =>
  homesOf(snapshot).flatMap((home) => (isPayload(childOf(home, SETTINGS)) ? [] : settingsIn(snapshot, home))),
);

/** A plugin's servers have another loader, which was not recorded. Those in a folder such as .vscode are that tool's. */
function serversIn(snapshot: Snapshot, home: string): JsonFile[] {
  const file = snapshot.read(childOf(home, MCP_CONFIG));
  if (!file || file.content.isTooLarge || /(?:^|\/)\.[^/]+$/.test(home)) return [];
  const isPlugin = snapshot.resolve(childOf(home, ".claude-plugin")).kind === "directory";
  return isPlugin || pluginsIn(snapshot).some(({ root }) => root === home)
    ? []
    : [{ ...file, ...mcpFileOf(file.content) }];
}

export function* droppedSettingsLosses(project: Project): Generator<Fact<"dropped-settings">> {
  const { snapshot, isPayload } = project;
  for (const file of settingsFilesOf(project)) yield* flawed(file, "settings");
  const homes = homesOf(snapshot).filter((home) => !isPayload(childOf(home, MCP_CONFIG)));
  for (const file of homes.flatMap((home) => serversIn(snapshot, home))) {
    yield* flawed(file, "servers");
    const [firstKey] = Object.keys(file.applied);
    if (firstKey !== undefined && !isRecord(file.applied.mcpServers))
      yield { at: placeOf(file, [firstKey], "key"), data: { holds: "servers", flaw: { kind: "no-servers" } } };
  }
}

function flawed(file: JsonFile, holds: "settings" | "servers"): Fact<"dropped-settings">[] {
  return flawsOf(file).map(({ flaw, span }) => ({ at: { path: file.path, span }, data: { holds, flaw } }));
}

export function droppedSettings(snapshot: Snapshot, start: string): Item[] {
  return chainTo(start)
    .flatMap((home) => [...settingsIn(snapshot, home), ...serversIn(snapshot, home)])
    .filter(({ isDropped }) => isDropped)
    .map(({ path, faults }) => skipped(path, { cause: faults.length ? "invalid-json" : "invalid-setting" }));
}
