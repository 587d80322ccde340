// A plugin's components, and hooks, in places from which Claude Code does not read them.

import { describesItself } from "../../../loading/definitions/misplaced-skills.ts";
import { eventsWrittenIn } from "../../../loading/hooks/strays.ts";
import { lossesOfMisplaced, type Misplaced } from "../../../loading/misplaced.ts";
import type { FoundLoss } from "../../../model/losses/index.ts";
import type { Project } from "../../../model/project.ts";
import { childOf, isWithin } from "../../../snapshot/paths.ts";
import type { Snapshot } from "../../../snapshot/snapshot.ts";
import { HOOK_EVENTS } from "../vocabulary.ts";
import { DEFAULT_HOOKS } from "./files.ts";
import { type Plugin, pluginsIn, pluginsOf } from "./plugins.ts";

/** These agents read a hooks.json at the top of a plugin, or wherever their own manifest says. */
const OTHER_MANIFESTS = ["plugin.json", ".github/plugin", ".plugin", ".codex-plugin", ".cursor-plugin"];

const OTHER_MARKDOWN = /\.(?:MD|markdown|mdx|txt)$/;

export function misplacedPluginFiles(project: Project): FoundLoss<"misplaced">[] {
  const { snapshot } = project;
  const isRead = (path: string): boolean =>
    pluginsIn(snapshot).some(({ agents, commands, skills, hookFiles, root }) =>
      [...[...agents, ...commands, ...hookFiles].map((source) => source.path), ...skills].some(
        (source) => source !== root && isWithin(path, source),
      ),
    );
  const files = pluginsOf(project).flatMap((plugin) => [
    ...besideManifest(snapshot, plugin),
    ...strayPluginHooks(snapshot, plugin),
  ]);
  const misnamed = pluginsOf(project).flatMap((plugin) => [
    ...misnamedDefinitions(snapshot, plugin, "agents"),
    ...misnamedDefinitions(snapshot, plugin, "commands"),
  ]);
  return lossesOfMisplaced(project, [
    ...files.filter(({ path }) => !isRead(snapshot.resolve(path).path) && !isRead(path)),
    ...misnamed,
  ]);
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

/** Only where the manifest leaves the folder to Claude Code. Other agents keep theirs in a plugin too, as `.toml` or `.mdc`. */
function misnamedDefinitions(
  snapshot: Snapshot,
  { root, declarations }: Plugin,
  name: "agents" | "commands",
): Misplaced[] {
  if (declarations.some(({ fields }) => fields[name] !== undefined)) return [];
  const folder = childOf(root, name);
  const definitionsIn = (directory: string, ending: RegExp): string[] =>
    snapshot
      .namesIn(directory)
      .filter((file) => ending.test(file) && describesItself(snapshot, childOf(directory, file)));
  const extension = { kind: "extension", folder, extension: ".md" } as const;
  const withWrongExtension = definitionsIn(folder, OTHER_MARKDOWN)
    .map((file) => ({ path: childOf(folder, file), proper: childOf(folder, file.replace(OTHER_MARKDOWN, ".md")) }))
    .flatMap((file) => (snapshot.entry(file.proper) ? [] : [{ ...file, mistake: extension }]));
  // Beside the real folder, one in the singular is a copy for OpenCode.
  const found = name.slice(0, -1);
  const inSingular = snapshot.namesIn(folder).length ? [] : definitionsIn(childOf(root, found), /\.md$/);
  const mistake = { kind: "folder-name", found, name } as const;
  return [
    ...withWrongExtension,
    ...inSingular.map((file) => ({ path: childOf(root, `${found}/${file}`), mistake, proper: childOf(folder, file) })),
  ];
}

function strayPluginHooks(snapshot: Snapshot, { root, hookFiles, declarations }: Plugin): Misplaced[] {
  const hasHooks = hookFiles.length > 0 || declarations.some(({ fields }) => fields.hooks !== undefined);
  const servesOthers = OTHER_MANIFESTS.some((name) => snapshot.resolve(childOf(root, name)).kind !== "missing");
  const file = childOf(root, DEFAULT_HOOKS);
  return (hasHooks ? [] : [...(servesOthers ? [] : ["hooks.json"]), ".claude-plugin/hooks.json", "settings.json"])
    .map((name) => childOf(root, name))
    .filter((path) => eventsWrittenIn(snapshot, path, HOOK_EVENTS).length > 0)
    .map((path) => ({
      path,
      mistake: { kind: "other-file", file },
      proper: path.endsWith("hooks.json") ? file : undefined,
    }));
}
