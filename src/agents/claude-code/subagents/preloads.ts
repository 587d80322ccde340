// Entries of `skills` that name a skill of this repository, which the subagent starts without.
import { replace } from "../../../edits/fixes.ts";
import { type DefinitionLoss, lossIn } from "../../../loading/definitions/definition.ts";
import { isManual } from "../../../loading/definitions/items.ts";
import { entrySpans } from "../../../loading/definitions/written-entries.ts";
import type { SubagentLosses } from "../../../model/losses/subagents.ts";
import { childOf } from "../../../snapshot/paths.ts";
import type { Snapshot } from "../../../snapshot/snapshot.ts";
import { fieldNamed, pointAt } from "../../../text/fields.ts";
import { isRecord } from "../../../text/values.ts";
import { pluginSkills, skillsAbove } from "../skills/skills.ts";
import { aliasOf, type ClaudeDefinition, skillScope } from "../skills/table.ts";
import { toolEntries } from "./tools.ts";

export function* preloadLosses(snapshot: Snapshot, subagent: ClaudeDefinition): Generator<DefinitionLoss> {
  const { text, fields, values } = subagent.header;
  const field = fieldNamed(fields, "skills");
  if (!field) return;
  const whole = pointAt(text, field);
  if ([values.skills].flat().some(isRecord))
    yield lossIn(subagent, "subagent-preload", { entry: "", why: "map" }, { span: whole });
  const written = entrySpans(field);
  for (const entry of new Set(toolEntries(values.skills))) {
    const mistake = mistakeIn(snapshot, subagent, entry);
    const span = written.get(entry);
    const edits = span && mistake?.proper ? [replace(span, mistake.proper)] : undefined;
    if (mistake) yield lossIn(subagent, "subagent-preload", { ...mistake, entry }, { span: span ?? whole, edits });
  }
}

/** A name that is nowhere here may be that of a person's own skill, or of a plugin's. */
function mistakeIn(
  snapshot: Snapshot,
  subagent: ClaudeDefinition,
  entry: string,
): Omit<SubagentLosses["subagent-preload"], "entry"> | undefined {
  if (entry === "*") return { why: "star" };
  const { home, plugin } = subagent;
  const skills = skillsByName(snapshot, subagent);
  const prefix = plugin ? `${plugin.name}:` : "";
  const found = skills.get(entry) ?? skills.get(prefix + entry);
  if (found && isManual(found)) return { why: "manual", skill: found.path };
  if (found) return skillScope(found) && { why: "scoped", skill: found.path };

  const bare = entry.replace(/(?:\/SKILL)?\.md$|\/$/, "").replace(/^\/(?!.*\/)|^(?:.*\/)?(?:skills|commands)\//, "");
  const meant = [bare, prefix + bare].map((name) => name.toLowerCase());
  const proper = [...skills.keys()].find((name) => meant.includes(name.toLowerCase()));
  if (proper) return { why: "miswritten", proper, skill: skills.get(proper)?.path };
  const shared = childOf(home, `.agents/skills/${entry}/SKILL.md`);
  return !plugin && /^[\w-]+$/.test(entry) && snapshot.read(shared) ? { why: "elsewhere", skill: shared } : undefined;
}

/** The repository's skills and commands, by each name that this subagent can write for them. */
function skillsByName(snapshot: Snapshot, { home, plugin }: ClaudeDefinition): ReadonlyMap<string, ClaudeDefinition> {
  return snapshot.memo(`preloads:${home}:${plugin?.name}`, () => {
    const found = plugin ? pluginSkills(snapshot, plugin) : skillsAbove(snapshot, home);
    const loaded = found.filter(({ skipped }) => !skipped).reverse();
    // Later entries win: a name over an alias, and the nearer of two.
    return new Map([
      ...loaded.map((skill) => [aliasOf(skill) ?? skill.name, skill] as const),
      ...loaded.map((skill) => [skill.name, skill] as const),
    ]);
  });
}
