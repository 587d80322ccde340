// Where hooks are written: in settings, in a plugin's hook files and manifest, and in frontmatter.

import type { Location } from "../../../model/location.ts";
import type { Cure, HookFault } from "../../../model/losses/guards.ts";
import type { Project } from "../../../model/project.ts";
import { oncePer } from "../../../snapshot/memo.ts";
import { firstOfEachPath, parentOf, ROOT } from "../../../snapshot/paths.ts";
import { fieldNamed, locateInField } from "../../../text/fields.ts";
import type { JsonPath, JsonPlace } from "../../../text/json.ts";
import { isRecord } from "../../../text/values.ts";
import { frontmatterOf } from "../frontmatter.ts";
import { inlineHooksOf } from "../plugins/files.ts";
import { type Plugin, pluginsOf } from "../plugins/plugins.ts";
import type { JsonFile } from "../settings/json-file.ts";
import type { SettingsFile } from "../settings/settings.ts";
import { settingsFilesOf } from "../settings/settings-files.ts";
import { skillGroupsOf } from "../skills/skills.ts";
import { subagentsOf } from "../subagents/subagents.ts";
import { HOOK_EVENTS } from "../vocabulary.ts";

/** An object that holds groups of hooks by event, as its author meant it. */
export interface HookTable {
  readonly file: JsonFile;
  readonly at: JsonPath;
  readonly events: Readonly<Record<string, unknown>>;
  /** The directory of the settings, or the root of the plugin. */
  readonly home: string;
  readonly isPlugin: boolean;
  /** What $CLAUDE_PLUGIN_ROOT names, if it is set. */
  readonly pluginRoot?: string;
  /** Set if they stand in frontmatter. A command counts as a skill. */
  readonly owner?: "skill" | "subagent";
}

/** A group, or a handler in one. */
export interface HookPart {
  readonly at: JsonPath;
  readonly fields: Readonly<Record<string, unknown>>;
}

export interface FoundFault {
  readonly event: string;
  readonly fault: HookFault;
  readonly at: Location;
  /** The event, group or handler that never runs because of it. */
  readonly stops?: JsonPath;
  /** It must hold through the fixes of the hook's other faults, so it is not the event. */
  readonly subject: string;
  readonly cure?: Cure;
}

export function settingsHooks(file: SettingsFile): HookTable {
  const { hooks } = file.meant;
  return { file, at: ["hooks"], events: isRecord(hooks) ? hooks : {}, home: file.home, isPlugin: false };
}

/** A wrapper too many or too few is the manifest's fault. The hooks inside are checked all the same. */
export function pluginHooks({ root, hookFiles, declarations }: Plugin): HookTable[] {
  const holders = [
    ...hookFiles.map((file) => ({ file, at: [], fields: file.meant })),
    ...declarations.flatMap(inlineHooksOf),
  ];
  return holders.flatMap(({ file, at, fields }): HookTable[] => {
    const place = { file, home: root, isPlugin: true, pluginRoot: root };
    if (isRecord(fields.hooks)) return [{ ...place, at: [...at, "hooks"], events: fields.hooks }];
    return at.length || holdsEvents(fields) ? [{ ...place, at, events: fields }] : [];
  });
}

/** A plugin's subagent runs none. Where those of a package run depends on where the session starts. */
function frontmatterHooks(project: Project): HookTable[] {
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
    const file = { path, content, meant, applied: meant, faults: [], violations: [], isDropped: false, locate };
    return { ...place, file, at: ["hooks"], events: values.hooks, home };
  });
}

export const hookTablesOf = oncePer((project: Project): HookTable[] => {
  const tables = [
    ...settingsFilesOf(project).map(settingsHooks),
    ...pluginsOf(project).flatMap(pluginHooks),
    ...frontmatterHooks(project),
  ];
  // Entries may share a folder, and packages may link to one settings file. The first stands for the rest.
  const seen = new Set<string>();
  return tables.filter(({ isPlugin, file, at }) => {
    const key = [isPlugin, file.path, ...at].join("\0");
    return !seen.has(key) && seen.add(key);
  });
});

export function holdsEvents(value: unknown): boolean {
  const entries = isRecord(value) ? Object.entries(value) : [];
  return entries.some(([key, groups]) => Array.isArray(groups) && groups.length > 0 && HOOK_EVENTS.includes(key));
}

/** The objects in a list: the groups of an event, or the handlers of a group. */
export function partsIn({ at, fields }: HookPart, key: string): HookPart[] {
  const list = fields[key];
  return (Array.isArray(list) ? list : []).flatMap((inner: unknown, index) =>
    isRecord(inner) ? [{ at: [...at, key, index], fields: inner }] : [],
  );
}

/** The event that a key means, whatever its letter case and separators. */
export function eventMeantBy(key: string): string | undefined {
  const letters = key.replace(/[-_\s]/g, "").toLowerCase();
  return HOOK_EVENTS.find((event) => event.toLowerCase() === letters);
}
