// The losses of skills that are stated in the same way for every agent.
import type { AgentId } from "../../model/agent-id.ts";
import type { Fact } from "../../model/losses/index.ts";
import type { FieldProblem, HeaderProblem, SkillFlaw, SkillObstacle } from "../../model/losses/skills.ts";
import type { Project } from "../../model/project.ts";
import { joinPath, parentOf } from "../../snapshot/paths.ts";
import type { Snapshot } from "../../snapshot/snapshot.ts";
import { SKILL_MD } from "../definitions/skill-files.ts";

interface AnySkill {
  readonly kind: "skill" | "command";
  readonly path: string;
}

export function obstacleFact(
  skill: AnySkill,
  obstacle: SkillObstacle,
  at: Fact<"skill-obstacle">["at"] = { path: skill.path },
): Fact<"skill-obstacle"> {
  return { at, data: { ...obstacle, item: skill.kind } };
}

export interface SkillFlaws {
  readonly headers: Fact<"skill-header">[];
  readonly fields: Fact<"skill-field">[];
}

const HEADER_PROBLEMS = ["frontmatter", "no-name", "name-form", "long-name", "field-type"];

/** Sorts the flaws of some skills by their cause. */
export function flawFacts<Skill extends AnySkill>(
  skills: readonly Skill[],
  flawsOf: (skill: Skill) => SkillFlaw[],
): SkillFlaws {
  const facts: SkillFlaws = { headers: [], fields: [] };
  for (const skill of skills) {
    for (const { problem, ...flaw } of flawsOf(skill)) {
      const [at, data] = [
        { path: skill.path, span: flaw.span },
        { ...flaw, item: skill.kind },
      ];
      if (isOfHeader(problem)) facts.headers.push({ at, data: { ...data, problem } });
      else facts.fields.push({ at, data: { ...data, problem } });
    }
  }
  return facts;
}

function isOfHeader(problem: HeaderProblem | FieldProblem): problem is HeaderProblem {
  return HEADER_PROBLEMS.includes(problem.kind);
}

/** For each start directory, the skills that are sent as a bare name because the list is over its budget. */
export function fullListings(project: Project, id: AgentId, setting?: string): Fact<"listing-full">[] {
  return project.startDirs.flatMap((start) => {
    const items = project.inventory(id, start).arrivals("skill", "command");
    const bare = items.filter(({ reason }) => reason?.cause === "name-only" && !reason.setting);
    const listed = items.filter(({ description }) => description !== undefined).map(({ path }) => path);
    return bare
      .slice(0, 1)
      .map(({ path }) => ({ at: { path }, data: { names: bare.map(({ name }) => name), listed, setting } }));
  });
}

const MAX_TARGET_BYTES = 1024;

/** If a plain file holds only a path that leads somewhere, as a symlink does that git checked out as text: that path. */
export function targetAsText(snapshot: Snapshot, path: string): string | undefined {
  const content = snapshot.entry(path)?.kind === "file" ? snapshot.read(path)?.content : undefined;
  const target = content && content.size <= MAX_TARGET_BYTES ? content.text.trim() : "";
  if (!/^[^\s/]+\/\S+$/.test(target)) return undefined;
  const { kind } = snapshot.resolve(joinPath(parentOf(path), target));
  return kind === (path.endsWith(".md") ? "file" : "directory") ? target : undefined;
}

/** A link may stand for a folder of skills, for one skill's folder, or for its SKILL.md. */
export function linksAsText({ snapshot, isPayload }: Project, folders: readonly string[]): Fact<"link-as-text">[] {
  return folders
    .flatMap((folder) => [
      folder,
      ...snapshot.namesIn(folder).flatMap((name) => [`${folder}/${name}`, `${folder}/${name}/${SKILL_MD}`]),
    ])
    .flatMap((path) => {
      const target = targetAsText(snapshot, path);
      return target === undefined || isPayload(path) ? [] : [{ at: { path }, data: { target } }];
    });
}
