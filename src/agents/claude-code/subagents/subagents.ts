// The subagents of Claude Code's folders and plugins, and the tools that each gets.

import { firstOfEach } from "../../../collections.ts";
import { definitionFile, isSubagentReadme } from "../../../loading/definitions/find.ts";
import { subagentSurveyor } from "../../../loading/definitions/loader.ts";
import { readDefinition } from "../../../loading/definitions/read.ts";
import { writtenEntries } from "../../../loading/definitions/written-entries.ts";
import { openFile } from "../../../loading/opened.ts";
import type { Project } from "../../../model/project.ts";
import { firstOfEachPath, isWithin, parentOf, ROOT, relativePath } from "../../../snapshot/paths.ts";
import { oncePerSnapshot, type Snapshot } from "../../../snapshot/snapshot.ts";
import { type Field, fieldNamed, fieldsOf } from "../../../text/fields.ts";
import { fencedBlock } from "../../../text/frontmatter.ts";
import { isRecord } from "../../../text/values.ts";
import { descriptor } from "../descriptor.ts";
import { type Plugin, pluginsOf } from "../plugins/plugins.ts";
import { mcpServersFor } from "../settings/settings.ts";
import type { ClaudeDefinition } from "../skills/table.ts";
import { MEMORY_SCOPES, TOOLS } from "../vocabulary.ts";
import { CLAUDE_SUBAGENTS, IN_PLUGIN } from "./table.ts";
import { ALLOW_KEY, DENY_KEY, grantTools, meantTool, type ToolGrant, toolEntries } from "./tools.ts";

/** In a plugin every Markdown file becomes a subagent, even a README. */
export const pluginSubagents = oncePerSnapshot((snapshot, plugin: Plugin): ClaudeDefinition[] => {
  const found = plugin.agents.flatMap(({ path: folder, isFolder }) => {
    const paths = isFolder ? snapshot.walk(folder).filter((name) => /\.md$/i.test(name)) : [folder];
    return paths
      .flatMap((path) => openFile(snapshot, path) ?? [])
      .flatMap((file) => readDefinition(snapshot, definitionFile(file, "subagent", plugin.root, folder), IN_PLUGIN))
      .map((subagent): ClaudeDefinition => {
        const { path, seenAs, stem, header, description, skipped } = subagent;
        const steps = isFolder && parentOf(seenAs) !== folder ? relativePath(folder, parentOf(seenAs)).split("/") : [];
        const prefix = [plugin.name, ...steps, ""].join(":");
        return {
          ...subagent,
          plugin,
          prefix,
          name: prefix + String(header.values.name || stem),
          description: description || `Agent from ${plugin.name} plugin`,
          skipped: isWithin(path, snapshot.resolve(plugin.root).path) ? skipped : { cause: "leaves-plugin" },
        };
      });
  });
  return firstOfEachPath(found);
});

export const subagentSurvey = subagentSurveyor(descriptor, CLAUDE_SUBAGENTS, (project) =>
  pluginsOf(project).map((plugin) =>
    pluginSubagents(project.snapshot, plugin).filter((file) => !isSubagentReadme(file)),
  ),
);

/** Those that were written as subagents, at any depth of the repository and in every plugin, payload aside. */
export function subagentsOf(project: Project): ClaudeDefinition[] {
  return firstOfEach(subagentSurvey(project).groups.flat(), ({ seenAs }) => seenAs);
}

export function toolsOf(
  snapshot: Snapshot,
  { header: { values }, home, plugin }: ClaudeDefinition,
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
    hasMemory: MEMORY_SCOPES.includes(values.memory as string),
    inBackground: values.background === true || values.background === "true",
    mcpServers: [...snapshot.memo(`claude:mcp:${from}`, () => mcpServersFor(snapshot, from)), ...inline, ...unseen],
  });
}

/** The tools that a subagent gets although its text, read as its author would, does not ask for them. */
export function unaskedTools(snapshot: Snapshot, subagent: ClaudeDefinition): string[] {
  const { text } = subagent.content;
  const block = subagent.skipped ? undefined : (fencedBlock(text) ?? subagent.header.block);
  if (!block) return [];
  const fields = fieldsOf(text, block.yaml);
  const namesIn = (found: Field[]): string[] => found.flatMap(writtenEntries).map(({ text }) => meantTool(text));
  const allowing = fields.filter(({ key, raw }) => ALLOW_KEY.test(key) && raw);
  const allowed = [...namesIn(allowing), ...(fieldNamed(subagent.header.fields, "memory") ? TOOLS.forMemory : [])];
  const denied = namesIn(fields.filter(({ key }) => DENY_KEY.test(key)));
  const asksForAll = !allowing.length || allowed.includes("*");
  const isAsked = (tool: string): boolean =>
    (asksForAll || allowed.includes(tool)) && !denied.includes(tool) && !denied.includes("*");
  return toolsOf(snapshot, subagent).granted.filter((tool) => !isAsked(tool));
}
