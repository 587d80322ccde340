// What a team's agents still lack, or get twice, for the end of a run.
import { masked, maskFor } from "../analyses/secrets/mask.ts";
import { type AgentItems, type ComparedItem, compareAgents, repeatsIn } from "../analyses/sharing/comparison.ts";
import { groupBy } from "../collections.ts";
import type { Shortfall } from "../messages/comparison.ts";
import type { Project } from "../model/project.ts";
import { sumOf } from "./report/rows.ts";

const NONE = { lacks: [], elsewhere: [], textsTwice: [], tokensTwice: 0, skillsTwice: [] };

export function shortfallsAt(project: Project, start: string): Shortfall[] {
  const agents = project.agents.map((model) => ({ model, items: project.inventory(model.id, start).items }));
  const compared = compareAgents(project, agents);
  const all = agents
    .filter(({ model }) => project.isSurelyInUse(model.id))
    .flatMap((agent) => partsOf(agent, compared).map((part) => ({ name: agent.model.name, part })));
  const shortfalls = groupBy(all, ({ part }) => JSON.stringify(part)).map((alike) => ({
    ...NONE,
    ...alike[0].part,
    agents: alike.map(({ name }) => name),
  }));
  return masked(shortfalls, maskFor(project.snapshot));
}

/** Splits an agent's shortfall into one part per sentence, so that agents which share a part can be named together. */
function partsOf({ model, items }: AgentItems, compared: readonly ComparedItem[]): Partial<Shortfall>[] {
  const namesOf = (things: readonly { name: string }[]): string[] => things.map(({ name }) => name);
  const lacking = compared.filter(({ access }) => access.get(model) === "lacks");
  const lacks = groupBy(lacking, ({ kind }) => kind).map((alike) => ({ kind: alike[0].kind, names: namesOf(alike) }));
  const elsewhere = namesOf(compared.filter(({ access }) => access.get(model) === "elsewhere"));
  const repeats = repeatsIn(items).map(({ items: [{ kind, name }], tokens }) => ({ kind, name, tokens }));
  const texts = repeats.filter(({ kind }) => kind === "instructions");
  const skills = repeats.filter(({ kind }) => kind === "skill");
  return [
    ...(lacks.length ? [{ lacks }] : []),
    ...(elsewhere.length ? [{ elsewhere }] : []),
    ...(texts.length ? [{ textsTwice: namesOf(texts), tokensTwice: sumOf(texts.map(({ tokens }) => tokens)) }] : []),
    ...(skills.length ? [{ skillsTwice: namesOf(skills) }] : []),
  ];
}
