// Makes an agent's model of its descriptor and its loader.

import { ENGLISH, type Language } from "../messages/language.ts";
import { wordReason } from "../messages/reasons.ts";
import { itemsOf } from "../model/agent.ts";
import type { Descriptor } from "../model/descriptor.ts";
import type { FileLoad, Item } from "../model/item.ts";
import type { AgentModel, Loader, Project } from "../model/project.ts";

/** The definitions, commands, homes and losses of all `parts` add up. Of any other key, the last part's counts. */
export function defineAgent(descriptor: Descriptor, core: Loader, ...parts: Partial<Loader>[]): AgentModel {
  const loader = parts.reduce<Loader>(withPart, core);
  return {
    ...descriptor,
    loader,
    load: (snapshot, launch) =>
      itemsOf(loader, snapshot, launch)
        .filter(isListedAsFile)
        .map((item) => fileLoadOf(item, ENGLISH)),
  };
}

type Finder<Found> = (project: Project) => Iterable<Found>;

/** Adds one part to a loader, as `defineAgent` does. */
export function withPart<Whole extends Partial<Loader>>(loader: Whole, part: Partial<Loader>): Whole {
  const losses: Record<string, Finder<unknown> | undefined> = { ...loader.losses };
  for (const [cause, find] of Object.entries<Finder<unknown>>(part.losses ?? {}))
    losses[cause] = both(losses[cause], find);
  return {
    ...loader,
    ...part,
    definitions: both(loader.definitions, part.definitions),
    commands: both(loader.commands, part.commands),
    homes: both(loader.homes, part.homes),
    published: part.published ? withPart(loader.published ?? {}, part.published) : loader.published,
    losses,
    lossesByPrefix: { ...loader.lossesByPrefix, ...part.lossesByPrefix },
  };
}

function both<Found>(first?: Finder<Found>, second?: Finder<Found>): (project: Project) => Found[] {
  return (project) => [...new Set([...(first?.(project) ?? []), ...(second?.(project) ?? [])])];
}

/** The instructions, and whatever else is skipped. Servers have a list of their own. */
export function isListedAsFile({ kind, status }: Item): boolean {
  return kind === "instructions" || (status === "skipped" && kind !== "server");
}

export function fileLoadOf({ path, status, reason, via, bytes, keptBytes }: Item, language: Language): FileLoad {
  return { path, status, reason: reason && wordReason(reason, language), via, bytes, keptBytes };
}
