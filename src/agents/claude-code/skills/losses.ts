import { emptiedPatterns, type ScopedFile } from "../../../loading/scopes/emptied.ts";
import { MENU_KEY, switchOf } from "../../../loading/skills/fields.ts";
import {
  flawFacts,
  fullListings,
  linksAsText,
  obstacleFact,
  type SkillFlaws,
  targetAsText,
} from "../../../loading/skills/losses.ts";
import type { Fact } from "../../../model/losses/index.ts";
import type { Loader, Project } from "../../../model/project.ts";
import { cached, oncePer } from "../../../snapshot/memo.ts";
import { childOf, ROOT } from "../../../snapshot/paths.ts";
import { fieldNamed } from "../../../text/fields.ts";
import { descriptor } from "../descriptor.ts";
import { frontmatterOf } from "../frontmatter.ts";
import { homesOf } from "../homes.ts";
import { deadPatterns } from "../instructions/dead-patterns.ts";
import { matcherOf } from "../instructions/scope-losses.ts";
import { writtenPatterns } from "../paths-field.ts";
import { pluginsOf } from "../plugins/plugins.ts";
import { isManual, MAX_BYTES, refusalOf, skillScope } from "./fields.ts";
import { flawsOf } from "./flaws.ts";
import { listingSettings } from "./listing.ts";
import { exampleThatRuns } from "./shell.ts";
import { type Skill, skillGroupsOf, skillsOf } from "./skills.ts";

const flaws = oncePer((project: Project): SkillFlaws => {
  const { maxTextLength } = listingSettings(project.snapshot, ROOT);
  const read = skillsOf(project).filter(
    (skill) => skill.content.isText && !refusalOf(skill) && !targetAsText(project.snapshot, skill.path),
  );
  return flawFacts(read, (skill) => flawsOf(skill, maxTextLength));
});

export const skillLosses: Loader["losses"] = {
  "skill-header": (project) => flaws(project).headers,
  "skill-field": (project) => flaws(project).fields,
  "skill-obstacle": (project) => [...skillGroupsOf(project).flatMap(twins), ...skillsOf(project).flatMap(ownObstacle)],
  "too-large": (project) =>
    skillsOf(project)
      .filter(({ kind, content }) => content.size > MAX_BYTES[kind])
      .map(({ kind, path }) => ({ at: { path }, data: { limit: MAX_BYTES[kind] } })),
  "listing-full": (project) => fullListings(project, descriptor.id, "skillListingBudgetFraction"),
  "dead-pattern": (project) => [...scopesOf(project)].flatMap((scope) => [...deadPatterns(scope)]).map(ofSkill),
  "emptied-pattern": (project) => [...emptiedPatterns(project, scopesOf(project), matcherOf)].map(ofSkill),
  "link-as-text": (project) => {
    const parents = [
      ...homesOf(project.snapshot).map((home) => childOf(home, ".claude")),
      ...pluginsOf(project).map(({ root }) => root),
    ];
    return linksAsText(
      project,
      parents.flatMap((parent) => [childOf(parent, "skills"), childOf(parent, "commands")]),
    );
  },
};

function* scopesOf(project: Project): Generator<ScopedFile & Skill> {
  for (const skill of skillsOf(project).filter(skillScope)) {
    const { fields, values } = frontmatterOf(skill.content);
    const field = fieldNamed(fields, "paths");
    // A link is the usual way to install a skill, and does not keep a fix from it.
    if (field) yield { ...skill, seenAs: skill.path, field, patterns: writtenPatterns(values.paths), base: skill.home };
  }
}

function ofSkill<Of extends Fact<"dead-pattern" | "emptied-pattern">>(fact: Of): Of {
  return { ...fact, data: { ...fact.data, isOfSkill: true } };
}

function twins(group: readonly Skill[]): Fact<"skill-obstacle">[] {
  const firsts = new Map<string, Skill>();
  return group.flatMap((skill) => {
    const { name, content } = skill;
    const first = refusalOf(skill) || skillScope(skill) ? skill : cached(firsts, name, () => skill);
    if (first.content.equals(content)) return [];
    // In a plugin, a command for people beside a skill for the model is a way to give one name to both.
    if (isManual(first) && !isManual(skill))
      return first.plugin ? [] : [obstacleFact(first, { kind: "stand-in", name, other: skill.path })];
    return [obstacleFact(skill, { kind: "twin", name, other: first.path })];
  });
}

function ownObstacle(skill: Skill): Fact<"skill-obstacle">[] {
  const { name, path, seenAs, content } = skill;
  const refusal = refusalOf(skill)?.cause;
  if (refusal === "reserved-name") return [obstacleFact(skill, { kind: "reserved", name }, { path: seenAs })];
  if (refusal === "leaves-plugin")
    return [obstacleFact(skill, { kind: "leaves-plugin", target: path }, { path: seenAs })];
  if (refusal) return [];
  const { fields, values } = frontmatterOf(content);
  if (isManual(skill) && switchOf(values[MENU_KEY]) === false)
    return [obstacleFact(skill, { kind: "uncallable" }, { path, span: fieldNamed(fields, MENU_KEY)?.keySpan })];
  const example = exampleThatRuns(skill);
  return example
    ? [obstacleFact(skill, { kind: "example-runs", command: example.command }, { path, span: example })]
    : [];
}
