// Keys of a project's settings that do nothing where they stand.

import { rewritten } from "../../../edits/config.ts";
import { editing, firstReported, overriddenKey, placeOf } from "../../../loading/config-file.ts";
import type { ConfigFile } from "../../../model/config-file.ts";
import type { FoundLoss } from "../../../model/losses/index.ts";
import type { SettingMistake } from "../../../model/losses/settings.ts";
import type { Project } from "../../../model/project.ts";
import type { Snapshot } from "../../../snapshot/snapshot.ts";
import { nearMiss } from "../../../text/fuzzy.ts";
import type { JsonPath } from "../../../text/json.ts";
import { isRecord, stringsOf, valueAt } from "../../../text/values.ts";
import { marketplacesIn } from "../plugins/marketplaces.ts";
import { AGENTS_MD_PLUGINS, PERMISSION_LISTS } from "../vocabulary.ts";
import { MCP_CONFIG } from "./settings.ts";
import { settingsFilesOf } from "./settings-files.ts";

type Ignored = FoundLoss<"ignored-setting">;

const PERSONAL: SettingMistake = { kind: "personal", file: "~/.claude/settings.json", isAboutAgentsMd: true };

const IGNORED_KEYS: readonly { readonly path: JsonPath; readonly value?: string; readonly why: SettingMistake }[] = [
  { path: ["instructionFiles"], why: PERSONAL },
  ...AGENTS_MD_PLUGINS.map((id) => ({ path: ["pluginConfigs", id, "options", "instructionFiles"], why: PERSONAL })),
  { path: ["mcpServers"], why: { kind: "other-file", file: MCP_CONFIG } },
  {
    path: ["permissions", "defaultMode"],
    value: "bypassPermissions",
    why: { kind: "personal", file: "~/.claude/settings.json" },
  },
  { path: ["deny"], why: { kind: "other-parent", parent: "permissions" } },
];

export function ignoredSettings(project: Project): Ignored[] {
  return settingsFilesOf(project).flatMap((file) => [
    ...misplacedKeys(file),
    ...repeatedPermissions(file),
    ...firstReported(relativeExcludes(file)),
    ...firstReported(unknownPlugins(project.snapshot, file)),
  ]);
}

function* misplacedKeys(file: ConfigFile): Generator<Ignored> {
  for (const { path, value: only, why } of IGNORED_KEYS) {
    const value = valueAt(file.applied, path);
    if (value === undefined || (isRecord(value) && !Object.keys(value).length)) continue;
    if (only !== undefined && value !== only) continue;
    yield { at: placeOf(file, path, "key"), data: { key: only ?? String(path.at(-1)), subject: path.join("."), why } };
  }
}

function* repeatedPermissions(file: ConfigFile): Generator<Ignored> {
  for (const path of [["permissions"], ...PERMISSION_LISTS.map((list) => ["permissions", list])]) {
    const at = overriddenKey(file, path);
    if (at) yield { at, data: { key: path.join("."), why: { kind: "repeated" } } };
  }
}

function* relativeExcludes(file: ConfigFile): Generator<Ignored> {
  const key = "claudeMdExcludes";
  for (const [index, pattern] of stringsOf(file.applied[key]).entries()) {
    if (/^(?:\*\*|\/|[A-Za-z]:|[!{]|$)/.test(pattern)) continue;
    const relative = pattern.replace(/^\.\//, "");
    const proper = `**/${relative}`;
    const edits = /^~|^\.\./.test(pattern) ? [] : rewritten(file, [key, index], proper);
    // A bare name would then match at every depth, which may be more than was meant.
    const fix = editing(file, edits, relative.includes("/") ? "same-meaning" : undefined);
    const why = { kind: "relative-exclusion", pattern, proper } as const;
    yield { at: placeOf(file, [key, index]), data: { key, subject: `exclude:${pattern}`, why }, fix };
  }
}

/** An id is `plugin@marketplace`. One that we do not know may come from anywhere, so only a near miss counts. */
function* unknownPlugins(snapshot: Snapshot, file: ConfigFile): Generator<Ignored> {
  const { enabledPlugins } = file.applied;
  if (!isRecord(enabledPlugins)) return;
  const ids = marketplacesIn(snapshot).flatMap(({ file: { meant }, entries }) =>
    entries.map(({ fields }) => [fields.name, meant.name].map((name) => stringsOf(name)[0]).join("@")),
  );
  for (const key of Object.keys(enabledPlugins)) {
    if (!enabledPlugins[key] || ids.includes(key)) continue;
    const [name, marketplace] = key.split("@");
    const proper =
      marketplace === undefined
        ? ids.find((id) => id.startsWith(`${name}@`))
        : nearMiss(
            key,
            ids.filter((id) => id.endsWith(`@${marketplace}`)),
          );
    if (marketplace === undefined || proper)
      yield { at: placeOf(file, ["enabledPlugins", key], "key"), data: { key, why: { kind: "plugin-id", proper } } };
  }
}
