// The part of the loader that deals with settings, hooks, permission rules and manifests.

import { groupBy } from "../../collections.ts";
import { MAX_REPORTED } from "../../loading/config-file.ts";
import type { FoundLoss } from "../../model/losses/index.ts";
import type { Loader, Project } from "../../model/project.ts";
import { hookDialect } from "./hooks/dialect.ts";
import { manifestLosses } from "./plugins/losses.ts";
import { misplacedPluginFiles } from "./plugins/misplaced.ts";
import { undeliveredChanges } from "./plugins/versions.ts";
import { brokenPluginServers, serverDialect } from "./servers.ts";
import { ignoredSettings } from "./settings/ignored.ts";
import { deadPermissions, movedFromRules } from "./settings/permissions.ts";
import { unconfiguredServers, unmatchedServers } from "./settings/server-rules.ts";
import { droppedSettingsLosses, settingCommands } from "./settings/settings-files.ts";

export const guards: Partial<Loader> = {
  hookDialect,
  serverDialect,
  commands: settingCommands,
  losses: {
    "dropped-settings": droppedSettingsLosses,
    "ignored-setting": ignoredSettings,
    "dead-permission": deadPermissions,
    "moved-from-rule": movedFromRules,
    "unconfigured-server": unconfiguredServers,
    "unmatched-server": unmatchedServers,
    "manifest-fault": (project) => [...manifestLosses(project), ...brokenPluginServers(project)],
    undelivered: undeliveredChanges,
    misplaced: misplacedPluginFiles,
    "held-back": heldBack,
  },
};

function heldBack(project: Project): FoundLoss<"held-back">[] {
  const losses = project.losses(
    "dropped-settings",
    "ignored-setting",
    "hook-fault",
    "dead-permission",
    "dead-server",
    "manifest-fault",
  );
  const full = groupBy(losses, ({ cause, at }) => `${cause}:${at.path}`).filter(({ length }) => length >= MAX_REPORTED);
  return [...new Set(full.map(([{ at }]) => at.path))].map((path) => ({ at: { path }, data: { limit: MAX_REPORTED } }));
}
