// What a clean run has to show for itself: what loads where it was run, and what was checked.
import { AGENTS_MD } from "../loading/names.ts";
import { chainTo, childOf } from "../snapshot/paths.ts";
import { groupBy } from "./group-by.ts";
import type { Item } from "./item.ts";
import type { AgentModel, Project } from "./project.ts";

export interface Tally {
  readonly start: string;
  /** The AGENTS.md that governs `start`, or else the first file that an agent gets there. */
  readonly guide?: string;
  /** By name: the agents in use that get it at start-up, and those that do not. */
  readonly readers: readonly string[];
  readonly others: readonly string[];
  /** Each that some agent is offered there counts once. */
  readonly subagents: number;
  readonly skills: number;
  /** How many plugins the repository holds. Their parts are checked, but load only where they are installed. */
  readonly plugins: number;
  /** By name: the skills that agents which the team has named are not offered, though others are. */
  readonly unoffered: readonly { readonly agents: readonly string[]; readonly skills: readonly string[] }[];
  /** How many files were checked, in the whole repository. */
  readonly files: number;
}

export function tallyOf(project: Project, start: string): Tally {
  const { snapshot, agents } = project;
  const atStart = (agent: AgentModel): Item[] =>
    project
      .inventory(agent.id, start)
      .arrivals("instructions")
      .filter(({ status }) => status === "loaded");
  const shared = chainTo(start).flatMap((directory) => {
    const path = childOf(directory, AGENTS_MD);
    const file = project.isPayload(path) ? undefined : snapshot.read(path);
    return file?.content.text.trim() ? [{ name: path, path: file.path }] : [];
  });
  const gets = (agent: AgentModel, path?: string): boolean => atStart(agent).some((item) => item.path === path);
  // Of several on the way, one that an agent misses is the one to name.
  const missed = shared.find(({ path }) => !agents.every((agent) => gets(agent, path)));
  const guide = missed ?? shared[0] ?? agents.flatMap(atStart)[0];
  const readers = agents.filter((agent) => gets(agent, guide?.path));
  const others = agents.filter((agent) => !readers.includes(agent) && (missed || project.isSurelyInUse(agent.id)));
  const offered = agents.flatMap(({ id }) => project.inventory(id, start).arrivals("subagent", "skill"));
  const countOf = (kind: Item["kind"]): number =>
    new Set(offered.flatMap((item) => (item.kind === kind && item.grant?.starts !== false ? [item.path] : []))).size;
  return {
    start,
    guide: guide?.name,
    readers: readers.map(({ name }) => name),
    others: others.map(({ name }) => name),
    subagents: countOf("subagent"),
    skills: countOf("skill"),
    plugins: new Set(agents.flatMap(({ loader }) => loader.plugins?.(project) ?? [])).size,
    unoffered: unofferedAt(project, start, offered),
    files: project.files.length,
  };
}

function unofferedAt(project: Project, start: string, offered: readonly Item[]): Tally["unoffered"] {
  const skills = offered.filter(({ kind, status }) => kind === "skill" && status === "loaded");
  const named = project.agents.filter((agent) => agent.skills && project.isNamed(agent.id));
  const gaps = named.flatMap((agent) => {
    const own = new Set(
      project
        .inventory(agent.id, start)
        .arrivals("skill")
        .flatMap(({ path, name }) => [path, name]),
    );
    const lacking = skills.flatMap(({ path, name = path }) => (own.has(path) || own.has(name) ? [] : name));
    return lacking.length ? [{ name: agent.name, skills: [...new Set(lacking)] }] : [];
  });
  return groupBy(gaps, (gap) => gap.skills.join()).map((alike) => ({
    agents: alike.map(({ name }) => name),
    skills: alike[0].skills,
  }));
}
