// The subagents under each `.claude/agents` and in each plugin.

import { isReadme } from "../../../loading/audience.ts";
import { IDENTIFYING_KEYS } from "../../../loading/subagents/markdown.ts";
import { type Subagent, type SubagentFile, stemOf } from "../../../loading/subagents/subagent.ts";
import { groupBy } from "../../../model/group-by.ts";
import type { Project } from "../../../model/project.ts";
import { oncePer } from "../../../snapshot/memo.ts";
import { childOf, firstOfEachPath, isWithin, parentOf, ROOT, relativePath } from "../../../snapshot/paths.ts";
import type { Snapshot } from "../../../snapshot/snapshot.ts";
import { isRecord } from "../../../text/values.ts";
import { homesOf } from "../homes.ts";
import { type Plugin, pluginsOf } from "../plugins/plugins.ts";
import { mcpServersFor } from "../settings/settings.ts";
import { FIELD_VALUES } from "../vocabulary.ts";
import { type Definition, pluginDefinition, pluginDescription, projectDefinition } from "./definition.ts";
import { grantTools, type ToolGrant, toolEntries } from "./tools.ts";

export interface ClaudeSubagent extends Subagent, Definition {
  readonly plugin?: Plugin;
}

/** Every `.md` file below one `.claude/agents`, notes aside. */
export function subagentsIn(snapshot: Snapshot, home: string): ClaudeSubagent[] {
  return snapshot.memo(`claude:subagents:${home}`, () => {
    const paths = snapshot.walk(childOf(home, ".claude/agents")).filter((path) => path.endsWith(".md"));
    return filesAt(snapshot, paths, home)
      .filter((file) => !isSubagentNote(file))
      .map((file) => {
        const definition = projectDefinition(file);
        return { ...file, ...definition, description: definition.description?.replaceAll("\\n", "\n") };
      });
  });
}

function filesAt(snapshot: Snapshot, paths: readonly string[], home: string): SubagentFile[] {
  return firstOfEachPath(
    paths.flatMap((seenAs) => {
      const file = snapshot.read(seenAs);
      return file ? [{ ...file, seenAs, home }] : [];
    }),
  );
}

function isSubagentNote({ seenAs, content }: SubagentFile): boolean {
  return isReadme(seenAs, content, IDENTIFYING_KEYS);
}

/** Here even a README becomes a subagent. */
export function pluginSubagents(snapshot: Snapshot, plugin: Plugin): ClaudeSubagent[] {
  const found = plugin.agents.flatMap(({ path, isFolder }) => {
    const paths = isFolder ? snapshot.walk(path).filter((name) => /\.md$/i.test(name)) : [path];
    return filesAt(snapshot, paths, plugin.root).map((file) => {
      const folder = parentOf(file.seenAs);
      const steps = isFolder && folder !== path ? relativePath(path, folder).split("/") : [];
      return inPlugin(snapshot, file, plugin, [plugin.name, ...steps, ""].join(":"));
    });
  });
  return firstOfEachPath(found);
}

function inPlugin(snapshot: Snapshot, file: SubagentFile, plugin: Plugin, prefix: string): ClaudeSubagent {
  const definition = pluginDefinition(file);
  const { values } = definition.sheet;
  const isOutside = !isWithin(file.path, snapshot.resolve(plugin.root).path);
  return {
    ...file,
    ...definition,
    plugin,
    prefix,
    name: prefix + String(values.name || stemOf(file.seenAs)),
    description: pluginDescription(definition.sheet) ?? `Agent from ${plugin.name} plugin`,
    obstacle: isOutside ? { cause: "leaves-plugin" } : definition.obstacle,
  };
}

/** Those that were written as subagents, at any depth of the repository and in every plugin, payload aside. */
export const subagentsOf = oncePer((project: Project): ClaudeSubagent[] => {
  const { snapshot, isPayload } = project;
  const homes = homesOf(snapshot).filter((home) => !isPayload(childOf(home, ".claude/agents")));
  const found = [
    ...homes.flatMap((home) => subagentsIn(snapshot, home)),
    ...pluginsOf(project).flatMap((plugin) =>
      pluginSubagents(snapshot, plugin).filter((file) => !isSubagentNote(file)),
    ),
  ];
  return groupBy(found, ({ seenAs }) => seenAs).flatMap(([first]) => (isPayload(first.seenAs) ? [] : [first]));
});

export function toolsOf(
  snapshot: Snapshot,
  { sheet: { values }, home, plugin }: ClaudeSubagent,
  start?: string,
): ToolGrant {
  const from = start ?? (plugin ? ROOT : home);
  const listed = values.tools === undefined ? undefined : toolEntries(values.tools);
  const inline = [values.mcpServers].flat().flatMap((server) => (isRecord(server) ? Object.keys(server) : []));
  // A plugin is installed elsewhere, beside servers that we cannot see.
  const unseen = plugin ? (listed ?? []).flatMap((entry) => /^mcp__(.+?)(?:__|$)/.exec(entry)?.[1] ?? []) : [];
  return grantTools({
    listed,
    denied: toolEntries(values.disallowedTools),
    hasMemory: FIELD_VALUES.memory.includes(values.memory as string),
    inBackground: values.background === true || values.background === "true",
    mcpServers: [...snapshot.memo(`claude:mcp:${from}`, () => mcpServersFor(snapshot, from)), ...inline, ...unseen],
  });
}
