// What a safe fix must not take away, and what it must not give.
import { skillsOf } from "../agents/claude-code/skills/skills.ts";
import { subagentsOf, toolsOf } from "../agents/claude-code/subagents/subagents.ts";
import { meantToolsKey, unaskedTools } from "../agents/claude-code/subagents/tool-faults.ts";
import type { Project } from "../model/project.ts";
import { cached, oncePer } from "../snapshot/memo.ts";

/** For each file, the ways in which it reaches some agent. */
export type Reach = ReadonlyMap<string, ReadonlySet<string>>;

export const reachOf = oncePer((project: Project): Reach => {
  const reach = new Map<string, Set<string>>();
  const add = (path: string, way: string): unknown => cached(reach, path, () => new Set<string>()).add(way);
  for (const agent of project.agents) {
    for (const start of project.startDirs) {
      for (const { path } of project.inventory(agent.id, start).arrivals("instructions"))
        add(path, `${agent.id} from ${start}`);
    }
  }
  for (const subagent of subagentsOf(project)) {
    if (subagent.isReadable) add(subagent.path, "fields");
    if (subagent.listed) add(subagent.path, "listed");
  }
  for (const { path } of skillsOf(project)) add(path, "skill");
  return reach;
});

/** Whether `path` reaches an agent in `a` in some way that it does not in `b`. */
export function reachesFurther(path: string, a: Reach, b: Reach): boolean {
  return [...(a.get(path) ?? [])].some((way) => !b.get(path)?.has(way));
}

/** The fields about tools that Claude Code reads. A fault in one whose key was misspelt is uncovered with it. */
export const toolFieldsOf = oncePer((project: Project): Reach => {
  const fieldsIn = (values: object): Set<string> =>
    new Set(Object.keys(values).filter((key) => meantToolsKey(key) === key));
  return new Map(subagentsOf(project).map(({ path, frontmatter }) => [path, fieldsIn(frontmatter.values)]));
});

/** The subagents that no longer start, or that have gained a tool which their text does not ask for. */
export function worseEquipped(before: Project, after: Project): string[] {
  const earlier = new Map(subagentsOf(before).map((subagent) => [subagent.path, subagent]));
  return subagentsOf(after).flatMap((subagent) => {
    const old = earlier.get(subagent.path);
    if (old?.content === subagent.content) return [];
    const had = old?.listed && toolsOf(before.snapshot, old);
    const gains = unaskedTools(after.snapshot, subagent).some((tool) => !had?.granted.includes(tool));
    return gains || (had?.starts && !toolsOf(after.snapshot, subagent).starts) ? [subagent.path] : [];
  });
}
