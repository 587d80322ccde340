// The part of the loader that deals with settings, hooks, permission rules and manifests.
import type { Loader } from "../../model/project.ts";
import { hookItems, hookLosses, unknownEvents } from "./hooks/hooks.ts";
import { manifestLosses } from "./plugins/losses.ts";
import { misplacedPluginFiles } from "./plugins/misplaced.ts";
import { ignoredSettings } from "./settings/ignored.ts";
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
  },
};
