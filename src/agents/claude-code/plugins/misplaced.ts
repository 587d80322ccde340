// A plugin's components, and hooks, in places from which Claude Code does not read them.

import { holdsEvents } from "../../../loading/hooks/blocks.ts";
import { type Misplaced, misplacedFacts } from "../../../loading/misplaced.ts";
import { exists } from "../../../loading/walk.ts";
import type { Fact } from "../../../model/losses/index.ts";
import type { Project } from "../../../model/project.ts";
import { childOf, isWithin, ROOT } from "../../../snapshot/paths.ts";
import type { Snapshot } from "../../../snapshot/snapshot.ts";
import { parseJson } from "../../../text/json.ts";
import { isRecord } from "../../../text/values.ts";
import { homesOf } from "../homes.ts";
import { SETTINGS, settingsIn } from "../settings/settings.ts";
import { HOOK_EVENTS } from "../vocabulary.ts";
import { DEFAULT_HOOKS } from "./files.ts";
import { type Plugin, pluginsIn, pluginsOf } from "./plugins.ts";

const STRAY_HOOK_FILES = [
  ".claude/hooks.json",
  ".claude/hooks/hooks.json",
  ".claude/settings.jsonc",
  ".claude/config.json",
];

/** These agents read a hooks.json at the top of a plugin, or wherever their own manifest says. */
const OTHER_MANIFESTS = ["plugin.json", ".github/plugin", ".plugin", ".codex-plugin", ".cursor-plugin"];

export function misplacedPluginFiles(project: Project): Fact<"misplaced">[] {
  const { snapshot } = project;
  const isRead = (path: string): boolean =>
    pluginsIn(snapshot).some(({ agents, commands, skills, hookFiles, root }) =>
      [...[...agents, ...commands, ...hookFiles].map((source) => source.path), ...skills].some(
        (source) => source !== root && isWithin(path, source),
      ),
    );
  const files = [
    ...pluginsOf(project).flatMap((plugin) => [
      ...besideManifest(snapshot, plugin),
      ...strayPluginHooks(snapshot, plugin),
    ]),
    ...[...new Set([ROOT, ...homesOf(snapshot)])].flatMap((home) => strayHooks(snapshot, home)),
  ];
  return misplacedFacts(
    project,
    files.filter(({ path }) => !isRead(snapshot.resolve(path).path) && !isRead(path)),
  );
}

function besideManifest(snapshot: Snapshot, { root }: Plugin): Misplaced[] {
  const folder = childOf(root, ".claude-plugin");
  return snapshot.walk(folder).flatMap((path) => {
    const inside = path.slice(folder.length + 1);
    const takesFolder = /^skills\/[^/]+\/SKILL\.md$/.test(inside);
    if (!takesFolder && inside !== DEFAULT_HOOKS && !/^(?:agents|commands)\/(?!README).*\.md$/.test(inside)) return [];
    const mistake = { kind: "beside", name: `${inside.split("/")[0]}/`, folder: ".claude-plugin" } as const;
    return { path, mistake, proper: childOf(root, inside), takesFolder };
  });
}

function strayPluginHooks(snapshot: Snapshot, { root, hookFiles, declarations }: Plugin): Misplaced[] {
  const hasHooks = hookFiles.length > 0 || declarations.some(({ fields }) => fields.hooks !== undefined);
  const servesOthers = OTHER_MANIFESTS.some((name) => snapshot.resolve(childOf(root, name)).kind !== "missing");
  const file = childOf(root, DEFAULT_HOOKS);
  return (hasHooks ? [] : [...(servesOthers ? [] : ["hooks.json"]), ".claude-plugin/hooks.json", "settings.json"])
    .map((name) => childOf(root, name))
    .filter((path) => hooksIn(snapshot, path))
    .map((path) => ({
      path,
      mistake: { kind: "other-file", file },
      proper: path.endsWith("hooks.json") ? file : undefined,
    }));
}

/** Where the settings have hooks for the same events, such a file is their source or an example. */
function strayHooks(snapshot: Snapshot, home: string): Misplaced[] {
  const isInSettings = (event: string): boolean =>
    settingsIn(snapshot, home).some(({ meant: { hooks } }) => isRecord(hooks) && event in hooks);
  return [...(exists(snapshot, childOf(home, ".claude")) ? STRAY_HOOK_FILES : []), ".claude.json"]
    .map((name) => childOf(home, name))
    .filter((path) => Object.keys(hooksIn(snapshot, path) ?? {}).some((event) => !isInSettings(event)))
    .map((path) => ({ path, mistake: { kind: "other-file", file: childOf(home, SETTINGS) } }));
}

function hooksIn(snapshot: Snapshot, path: string): Record<string, unknown> | undefined {
  const text = snapshot.read(path)?.content.text;
  const value = text && parseJson(text).value;
  return [isRecord(value) && value.hooks, value].filter(isRecord).find((events) => holdsEvents(events, HOOK_EVENTS));
}
