// A plugin's components, and hooks, in places from which Claude Code does not read them.

import { eventsWrittenIn } from "../../../loading/hooks/strays.ts";
import { type Misplaced, misplacedFacts } from "../../../loading/misplaced.ts";
import type { FoundLoss } from "../../../model/losses/index.ts";
import type { Project } from "../../../model/project.ts";
import { childOf, isWithin } from "../../../snapshot/paths.ts";
import type { Snapshot } from "../../../snapshot/snapshot.ts";
import { HOOK_EVENTS } from "../vocabulary.ts";
import { DEFAULT_HOOKS } from "./files.ts";
import { type Plugin, pluginsIn, pluginsOf } from "./plugins.ts";

/** These agents read a hooks.json at the top of a plugin, or wherever their own manifest says. */
const OTHER_MANIFESTS = ["plugin.json", ".github/plugin", ".plugin", ".codex-plugin", ".cursor-plugin"];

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
    .filter((path) => eventsWrittenIn(snapshot, path, HOOK_EVENTS).length > 0)
    .map((path) => ({
      path,
      mistake: { kind: "other-file", file },
      proper: path.endsWith("hooks.json") ? file : undefined,
    }));
}
