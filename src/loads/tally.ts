// The summary that a run with no findings prints: what each agent loads in the current directory.

import { groupBy } from "../collections.ts";
import { AGENTS_MD } from "../loading/names.ts";
import type { Tally } from "../messages/closing.ts";
import type { Item } from "../model/item.ts";
import type { AgentModel, Project } from "../model/project.ts";
import { pluginRootsOf } from "../model/views.ts";
import { chainTo, childOf } from "../snapshot/paths.ts";

export function tallyOf(project: Project, start: string): Tally {
  const plugins = pluginRootsOf(project);
  return {
    start,
    ...guideAt(project, start),
    offers: offersAt(project, start),
    plugins: plugins.length,
    files: project.files.length + manifestCount(project, plugins),
  };
}

function manifestCount({ snapshot, installers }: Project, roots: readonly string[]): number {
  const names = installers.flatMap(({ plugins }) => plugins?.manifest ?? []);
  return roots.flatMap((root) => names.filter((name) => snapshot.entry(childOf(root, name)))).length;
}

const namesOf = (agents: readonly { readonly name: string }[]): string[] => agents.map(({ name }) => name);

function guideAt(project: Project, start: string): Pick<Tally, "guide" | "readers" | "partialReaders" | "others"> {
  const { snapshot, agents } = project;
  const atStart = (agent: AgentModel): Item[] =>
    project
      .inventory(agent.id, start)
      .arrivals("instructions")
      .filter(({ status }) => status === "loaded");
  const itemFor = (agent: AgentModel, path?: string): Item | undefined =>
    atStart(agent).find((item) => item.path === path);
  const shared = chainTo(start).flatMap((directory) => {
    const path = childOf(directory, AGENTS_MD);
    const file = project.isPayload(path) ? undefined : snapshot.read(path);
    return file?.content.text.trim() ? [{ name: path, path: file.path }] : [];
  });
  // If there are several AGENTS.md files from the root down to the start, name one that an agent misses.
  const missed = shared.find(({ path }) => !agents.every((agent) => itemFor(agent, path)));
  const guide = missed ?? shared[0] ?? agents.flatMap(atStart)[0];
  const readers = agents.filter((agent) => itemFor(agent, guide?.path));
  return {
    guide: guide?.name,
    readers: namesOf(readers),
    partialReaders: namesOf(readers.filter((agent) => itemFor(agent, guide?.path)?.keptBytes !== undefined)),
    others: namesOf(agents.filter((agent) => !readers.includes(agent) && (missed || project.isSurelyInUse(agent.id)))),
  };
}

function offersAt(project: Project, start: string): Tally["offers"] {
  const offers = project.agents.flatMap(({ id, name }) => {
    const countOf = (kind: Item["kind"]): number => {
      const usable = project
        .inventory(id, start)
        .arrivals(kind)
        .filter(({ grant }) => grant?.starts !== false);
      return new Set(usable.map(({ path }) => path)).size;
    };
    const offer = { name, subagents: countOf("subagent"), skills: countOf("skill") };
    return offer.subagents + offer.skills ? [offer] : [];
  });
  return groupBy(offers, ({ subagents, skills }) => `${subagents} ${skills}`).map((alike) => ({
    agents: namesOf(alike),
    subagents: alike[0].subagents,
    skills: alike[0].skills,
  }));
}
