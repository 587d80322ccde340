import { cached, once } from "../collections.ts";
import { itemsOf } from "./agent.ts";
import { ITEM_KINDS, type Item, type ItemKind } from "./item.ts";
import type { Cause, Loss } from "./losses/index.ts";
import type { AgentModel, Inventory, Launch, Loader, Project } from "./project.ts";

export const FINDERS = {
  instructions: "instructions",
  skill: "skills",
  command: "skills",
  subagent: "subagents",
  hook: "hooks",
  server: "servers",
} as const;

/** Nothing is worked out until it is asked for. `alone` gives the project with only this agent and this start. */
export function inventoryOf(project: Project, agent: AgentModel, launch: Launch, alone: () => Project): Inventory {
  const { snapshot } = project;
  const { loader } = agent;
  const found = new Map<string, Item[]>();
  const arrivalsBy = (finder: (typeof FINDERS)[ItemKind]): Item[] =>
    cached(found, finder, () => {
      const items = loader[finder]?.(snapshot, { ...launch, arrivalsOnly: true }) ?? [];
      return withoutPayload(project, items).filter(({ status }) => status !== "skipped");
    });
  const items = once(() => withoutPayload(project, itemsOf(loader, snapshot, launch)));
  const losses = once(() => {
    const own = alone();
    const prefixed = Object.values(loader.lossesByPrefix ?? {}).flatMap((find) => find(own).map(({ cause }) => cause));
    return own.losses(...new Set([...(Object.keys(loader.losses ?? {}) as Cause[]), ...prefixed]));
  });
  return {
    get items(): Item[] {
      return items();
    },
    get losses(): readonly Loss[] {
      return losses();
    },
    arrivals: (...kinds) =>
      (kinds.length ? kinds : ITEM_KINDS).flatMap((kind) =>
        arrivalsBy(FINDERS[kind]).filter((item) => item.kind === kind),
      ),
  };
}

/** A template or a fixture is normally left out, but an agent does get one that a real file imports or links to. */
function withoutPayload({ isPayload }: Project, items: readonly Item[]): Item[] {
  const kept = new Set<string>();
  return items.filter(({ path, via = path }) => {
    if (!kept.has(via) && isPayload(via)) return false;
    kept.add(path);
    return true;
  });
}

export function lossesOf(
  project: Project,
  agent: AgentModel,
  cause: Cause,
  loader: Partial<Loader> = agent.loader,
): Loss[] {
  const own = loader.losses?.[cause];
  const byPrefix = loader.lossesByPrefix?.[cause.slice(0, cause.indexOf("-"))];
  if (!own && !byPrefix) return [];
  const { id, name } = agent;
  const prefixed = byPrefix?.(project).filter((loss) => loss.cause === cause) ?? [];
  return [...(own?.(project) ?? []), ...prefixed].map((loss) => ({ ...loss, cause, agent: { id, name } }) as Loss);
}
