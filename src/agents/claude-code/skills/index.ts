// Claude Code's skills: its table, and the losses that only it has.

import { cached } from "../../../collections.ts";
import { type DefinitionLoss, fieldLoss, spanOf } from "../../../loading/definitions/definition.ts";
import { isManual } from "../../../loading/definitions/items.ts";
import { fullListings, skillLoader } from "../../../loading/definitions/loader.ts";
import { linksAsText, unusableSkill } from "../../../loading/definitions/neighbours.ts";
import { MENU_KEY, switchOf } from "../../../loading/definitions/table.ts";
import type { FoundLoss } from "../../../model/losses/index.ts";
import type { Loader, Project } from "../../../model/project.ts";
import { childOf, ROOT } from "../../../snapshot/paths.ts";
import { fieldNamed } from "../../../text/fields.ts";
import { descriptor } from "../descriptor.ts";
import { deadPatterns, emptiedPaths } from "../instructions/dead-patterns.ts";
import { hasTooManyPatterns } from "../paths-field.ts";
import { pluginsOf } from "../plugins/plugins.ts";
import { skillItems } from "./items.ts";
import { listingSettings } from "./listing.ts";
import { exampleThatRuns } from "./shell.ts";
import { skillSurvey, skillsOf } from "./skills.ts";
import { CLAUDE_SKILLS, type ClaudeDefinition, offeredText, skillScope, whenToUse } from "./table.ts";

export const skills: Partial<Loader>[] = [
  skillLoader(descriptor, CLAUDE_SKILLS, {
    survey: skillSurvey,
    findsMisplaced: true,
    *check(neighbours, { snapshot }) {
      const limit = neighbours.length ? listingSettings(snapshot, ROOT).maxTextLength : 0;
      yield* twins(neighbours);
      for (const skill of neighbours) yield* [unusable(skill) ?? [], longDescription(skill, limit) ?? []].flat();
    },
  }),
  {
    skills: skillItems,
    losses: {
      "listing-full": (project) => fullListings(project, descriptor, "skillListingBudgetFraction"),
      "dead-pattern": (project) => deadPatterns(scopedSkills(project)).map(ofSkill),
      "emptied-pattern": (project) => emptiedPaths(project, scopedSkills(project)).map(ofSkill),
      unchecked: (project) =>
        skillsOf(project)
          .filter((skill) => skillScope(skill) && hasTooManyPatterns(skill.content))
          .map(({ path }) => ({ at: { path }, data: { part: "patterns" } })),
      "link-as-text": (project) =>
        linksAsText(
          project,
          pluginsOf(project).flatMap(({ root }) => [childOf(root, "skills"), childOf(root, "commands")]),
        ),
    },
  },
];

function scopedSkills(project: Project): ClaudeDefinition[] {
  const scoped = skillsOf(project).filter((skill) => skillScope(skill) && fieldNamed(skill.header.fields, "paths"));
  // A link is the usual way to install a skill, and does not keep a fix from it.
  return scoped.map((skill) => ({ ...skill, seenAs: skill.path }));
}

function ofSkill<Of extends FoundLoss<"dead-pattern" | "emptied-pattern">>(loss: Of): Of {
  return { ...loss, data: { ...loss.data, isOfSkill: true } };
}

function* twins(neighbours: readonly ClaudeDefinition[]): Generator<DefinitionLoss> {
  const firsts = new Map<string, ClaudeDefinition>();
  for (const skill of neighbours) {
    const { name, content } = skill;
    const first = skill.skipped || skillScope(skill) ? skill : cached(firsts, name, () => skill);
    if (first.content.equals(content)) continue;
    if (!isManual(first) || isManual(skill)) yield unusableSkill(skill, { kind: "twin", name, other: first.path });
    // In a plugin, a command for people beside a skill for the model is a way to give one name to both.
    else if (!first.plugin) yield unusableSkill(first, { kind: "stand-in", name, other: skill.path });
  }
}

function unusable(skill: ClaudeDefinition): DefinitionLoss | undefined {
  const { name, path, seenAs, header, skipped } = skill;
  if (skipped?.cause === "reserved-name") return unusableSkill(skill, { kind: "reserved", name }, { path: seenAs });
  if (skipped?.cause === "leaves-plugin")
    return unusableSkill(skill, { kind: "leaves-plugin", target: path }, { path: seenAs });
  if (skipped) return undefined;
  if (isManual(skill) && switchOf(header.values[MENU_KEY]) === false)
    return unusableSkill(skill, { kind: "uncallable" }, { span: fieldNamed(header.fields, MENU_KEY)?.keySpan });
  const example = exampleThatRuns(skill);
  return example && unusableSkill(skill, { kind: "example-runs", command: example.command }, { span: example });
}

/** The limit is a setting, and holds for `description` and `when_to_use` together. */
function longDescription(skill: ClaudeDefinition, limit: number): DefinitionLoss | undefined {
  const span = spanOf(skill.header, "description") ?? spanOf(skill.header, "when_to_use");
  if (!span || skill.skipped || isManual(skill) || (offeredText(skill) ?? "").length <= limit) return undefined;
  const mistake = { kind: "too-long", key: "description", limit, withWhenToUse: whenToUse(skill) !== "" } as const;
  return fieldLoss(skill, mistake, "part-of-text", { span });
}
