// Claude Code's subagents: its table, and the losses that only it has.
import { type DefinitionLoss, lossIn, spanOf } from "../../../loading/definitions/definition.ts";
import { subagentLoader } from "../../../loading/definitions/loader.ts";
import { lossesOfMisplaced } from "../../../loading/misplaced.ts";
import { locationIn } from "../../../loading/opened.ts";
import { strictEdits } from "../../../loading/yaml-repair/repair.ts";
import type { FoundLoss } from "../../../model/losses/index.ts";
import type { Loader, Project } from "../../../model/project.ts";
import type { Snapshot } from "../../../snapshot/snapshot.ts";
import { fieldNamed } from "../../../text/fields.ts";
import { nearMiss } from "../../../text/fuzzy.ts";
import { lineAt } from "../../../text/text.ts";
import { descriptor } from "../descriptor.ts";
import { CLAUDE_YAML } from "../frontmatter.ts";
import { launchedPlugins, pluginsOf } from "../plugins/plugins.ts";
import type { ClaudeDefinition } from "../skills/table.ts";
import { MODEL_ALIASES } from "../vocabulary.ts";
import { preloadLosses } from "./preloads.ts";
import { pluginSubagents, subagentSurvey, subagentsOf, toolsOf, unaskedTools } from "./subagents.ts";
import { CLAUDE_SUBAGENTS, isReadable } from "./table.ts";
import { toolLosses } from "./tool-losses.ts";
import { hasEveryTool } from "./tools.ts";

/** Keys that Claude Code ignores in a plugin's subagent, since they would let the plugin widen its own permissions. */
const NOT_FOR_PLUGINS = ["hooks", "permissionMode"];

export const subagents: Partial<Loader>[] = [
  subagentLoader(descriptor, CLAUDE_SUBAGENTS, {
    survey: subagentSurvey,
    findsMisplaced: true,
    launched: (snapshot, launch) =>
      launchedPlugins(snapshot, launch).flatMap((plugin) =>
        pluginSubagents(snapshot, plugin).map((subagent) => ({
          ...subagent,
          skipped: plugin.skipped ?? subagent.skipped,
        })),
      ),
    grantOf(snapshot, subagent, start) {
      const tools = toolsOf(snapshot, subagent, start);
      return {
        starts: tools.starts,
        tools: hasEveryTool(tools) ? "all" : tools.granted,
        get unasked(): string[] {
          return unaskedTools(snapshot, subagent);
        },
      };
    },
    *check(neighbours, project) {
      const { snapshot } = project;
      for (const subagent of neighbours) {
        yield* toolLosses(project, subagent);
        if (isReadable(subagent))
          yield* [...laxYaml(snapshot, subagent), ...misspeltModel(subagent), ...preloadLosses(snapshot, subagent)];
      }
    },
  }),
  {
    plugins: (project) => [...new Set(pluginsOf(project).map(({ root }) => root))],
    losses: {
      "ignored-setting": ignoredInPlugins,
      misplaced(project) {
        const links = subagentsOf(project).filter(({ skipped }) => skipped?.cause === "leaves-plugin");
        return lossesOfMisplaced(
          project,
          links.map(({ seenAs }) => ({ path: seenAs, mistake: { kind: "link-out-of-plugin" } })),
        );
      },
    },
  },
];

function laxYaml(snapshot: Snapshot, subagent: ClaudeDefinition): DefinitionLoss[] {
  const { text, state, fields, error } = subagent.header;
  if (state !== "repaired") return [];
  const edits = strictEdits(text, CLAUDE_YAML);
  const start = edits?.[0]?.start ?? error?.offset ?? 0;
  const unasked = /\s#/.test(fieldNamed(fields, "tools")?.raw ?? "") ? unaskedTools(snapshot, subagent) : [];
  const data = { unasked, isIndent: /\s/.test(text.charAt(start)) };
  return [lossIn(subagent, "subagent-lax-yaml", data, { span: { start, end: lineAt(text, start).end }, edits })];
}

function misspeltModel(subagent: ClaudeDefinition): DefinitionLoss[] {
  const { model } = subagent.header.values;
  // With a comment that the repair pass took for a part of it, the mistake is in the YAML.
  if (typeof model !== "string" || model.includes("#")) return [];
  const alias = model
    .trim()
    .toLowerCase()
    .replace(/\[1m\]$/, "");
  const meant = alias === "default" ? "inherit" : nearMiss(alias.replace(/[-_ ]?\d[\d.-]*$/, ""), MODEL_ALIASES);
  const span = spanOf(subagent.header, "model");
  return meant && meant !== alias ? [lossIn(subagent, "subagent-model", { model, meant }, { span })] : [];
}

/** A file that a project's `.claude/agents` links to needs these keys there. */
function* ignoredInPlugins(project: Project): Generator<FoundLoss<"ignored-setting">> {
  const all = subagentsOf(project);
  const inProject = new Set(all.flatMap(({ path, plugin }) => (plugin ? [] : [path])));
  for (const subagent of all.filter((file) => isReadable(file) && !inProject.has(file.path))) {
    const { fields, values } = subagent.header;
    for (const { key, keySpan } of fields) {
      if (NOT_FOR_PLUGINS.includes(key) && values[key] && values[key] !== "default")
        yield { at: locationIn(subagent, keySpan), data: { key, why: { kind: "in-plugin" } } };
    }
  }
}
