// The part of the loader that deals with settings, hooks, permission rules and manifests.

import { groupBy } from "../../model/group-by.ts";
import type { Fact } from "../../model/losses/index.ts";
import type { Loader, Project } from "../../model/project.ts";
import { hookItems, hookLosses, unknownEvents } from "./hooks/hooks.ts";
import { manifestLosses } from "./plugins/losses.ts";
import { misplacedPluginFiles } from "./plugins/misplaced.ts";
import { ignoredSettings } from "./settings/ignored.ts";
import { MAX_REPORTED } from "./settings/json-file.ts";
import { deadPermissions } from "./settings/permissions.ts";
import { droppedSettingsLosses } from "./settings/settings-files.ts";

export const guards: Partial<Loader> = {
  hooks: hookItems,
  losses: {
    "dropped-settings": droppedSettingsLosses,
    "ignored-setting": (project) => [...ignoredSettings(project), ...unknownEvents(project)],
    "hook-fault": hookLosses,
    "dead-permission": deadPermissions,
    "manifest-fault": manifestLosses,
    misplaced: misplacedPluginFiles,
    "held-back": heldBack,
  },
};

function heldBack(project: Project): Fact<"held-back">[] {
  const faults = project.losses(
    "dropped-settings",
    "ignored-setting",
    "hook-fault",
    "dead-permission",
    "manifest-fault",
  );
  const full = groupBy(faults, ({ cause, at }) => `${cause}:${at.path}`).filter(({ length }) => length >= MAX_REPORTED);
  return [...new Set(full.map(([{ at }]) => at.path))].map((path) => ({ at: { path }, data: { limit: MAX_REPORTED } }));
}
