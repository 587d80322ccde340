// Where hooks are written: in settings, in a plugin's hook files and manifest, and in frontmatter.

import { oncePer } from "../../../collections.ts";
import { holdsEvents } from "../../../loading/hooks/blocks.ts";
import type { HookBlock } from "../../../model/hooks.ts";
import type { Launch, Project } from "../../../model/project.ts";
import type { Reason } from "../../../model/reason.ts";
import { firstOfEachPath, parentOf, ROOT } from "../../../snapshot/paths.ts";
import type { Snapshot } from "../../../snapshot/snapshot.ts";
import { fieldNamed, locateInField } from "../../../text/fields.ts";
import type { JsonPath, JsonPlace } from "../../../text/json.ts";
import { isRecord } from "../../../text/values.ts";
import { frontmatterOf } from "../frontmatter.ts";
import { inlineHooksOf } from "../plugins/files.ts";
import { launchedPlugins, type Plugin, pluginsOf } from "../plugins/plugins.ts";
import { type SettingsFile, settingsApplied } from "../settings/settings.ts";
import { settingsFilesOf } from "../settings/settings-files.ts";
import { skillGroupsOf } from "../skills/skills.ts";
import { subagentsOf } from "../subagents/subagents.ts";
import { GUARD_EVENTS, HOOK_EVENTS } from "../vocabulary.ts";

function settingsHooks(file: SettingsFile): HookBlock {
  const { hooks } = file.meant;
  const events = isRecord(hooks) ? hooks : {};
  return {
    file,
    at: ["hooks"],
    events,
    home: file.home,
    isPlugin: false,
    mayNameGuestTool,
  };
}

/** Devin runs the hooks of these settings too. It names its tools in lower case, and its shell is `exec`. */
function mayNameGuestTool(name: string): boolean {
  return name === name.toLowerCase() && name !== "bash";
}

/** A wrapper too many or too few is reported with the manifest. The hooks inside are checked all the same. */
function pluginHooks({ root, hookFiles, declarations }: Plugin): HookBlock[] {
  const objects = [
    ...hookFiles.map((file) => ({ file, at: [], fields: file.meant })),
    ...declarations.flatMap(inlineHooksOf),
  ];
  return objects.flatMap(({ file, at, fields }): HookBlock[] => {
    const place = { file, home: root, isPlugin: true, pluginRoot: root };
    // In a hook file the events stand under "hooks", and in a manifest directly under its field of that name.
    const isInline = at.length > 0;
    const skipped: Reason | undefined = isRecord(fields.hooks) === isInline ? { cause: "invalid-setting" } : undefined;
    if (isRecord(fields.hooks)) return [{ ...place, skipped, at: [...at, "hooks"], events: fields.hooks }];
    return isInline || holdsEvents(fields, HOOK_EVENTS) ? [{ ...place, skipped, at, events: fields }] : [];
  });
}

/**
 * Skips a plugin's subagents, whose hooks never run, and a package's files, whose hooks depend on where the session starts.
 */
function frontmatterHooks(project: Project): HookBlock[] {
  const owners = [
    ...subagentsOf(project)
      .filter(({ plugin }) => !plugin)
      .map((file) => ({ file, owner: "subagent" as const, isPlugin: false, pluginRoot: undefined })),
    // The plugins come last. One of their skills that a project links to is written for the plugin.
    ...firstOfEachPath(skillGroupsOf(project).flat().reverse()).map((file) => {
      const pluginRoot = file.plugin?.root ?? (file.kind === "skill" ? parentOf(file.seenAs) : undefined);
      return { file, owner: "skill" as const, isPlugin: file.plugin !== undefined, pluginRoot };
    }),
  ];
  return owners.flatMap(({ file: { path, content, home }, ...place }) => {
    const { fields, values } = frontmatterOf(content);
    const field = fieldNamed(fields, "hooks");
    if (!field || !isRecord(values.hooks) || (home !== ROOT && !place.isPlugin)) return [];
    // A string in JSON is one in YAML too, so the same repairs serve.
    const meant = { hooks: values.hooks };
    const locate = (at: JsonPath): JsonPlace | undefined => locateInField(content.text, field, at);
    const file = {
      path,
      content,
      meant,
      applied: meant,
      syntaxMistakes: [],
      valueMistakes: [],
      isDropped: false,
      locate,
    };
    const strictEvents = place.owner === "subagent" ? GUARD_EVENTS : [];
    return { ...place, file, at: ["hooks"], events: values.hooks, home, strictEvents };
  });
}

export const blocksIn = oncePer((project: Project): HookBlock[] => {
  const blocks = [
    ...settingsFilesOf(project).map(settingsHooks),
    ...pluginsOf(project).flatMap(pluginHooks),
    ...frontmatterHooks(project),
  ];
  // Marketplace entries may share a folder, and packages may link to one settings file. Each block is checked only once.
  const seen = new Set<string>();
  return blocks.filter(({ isPlugin, file, at }) => {
    const key = [isPlugin, file.path, ...at].join("\0");
    const isFirst = !seen.has(key);
    seen.add(key);
    return isFirst;
  });
});

export function blocksAt(snapshot: Snapshot, launch: Launch): HookBlock[] {
  const settings = settingsApplied(snapshot, launch.start, true);
  const isOff = settings.findLast(({ applied }) => "disableAllHooks" in applied)?.applied.disableAllHooks;
  const off = isOff ? ({ cause: "turned-off", setting: "disableAllHooks" } as const) : undefined;
  return [
    ...settings.map((file) => ({ ...settingsHooks(file), skipped: off })),
    ...launchedPlugins(snapshot, launch).flatMap((plugin) =>
      pluginHooks(plugin).map((block) => ({ ...block, skipped: plugin.skipped ?? off ?? block.skipped })),
    ),
  ];
}
