import { ENGLISH } from "../messages/language.ts";
import type { Snapshot } from "../snapshot/snapshot.ts";
import type { Descriptor } from "./descriptor.ts";
import { fileLoadOf, isListedAsFile } from "./file-load.ts";
import type { Item } from "./item.ts";
import type { AgentModel, Launch, Loader, Project } from "./project.ts";

/** `parts` bring further kinds of item, each with its own definitions, homes and losses. */
export function defineAgent(descriptor: Descriptor, core: Loader, ...parts: Partial<Loader>[]): AgentModel {
  const loader = parts.reduce(withPart, core);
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

function withPart(loader: Loader, part: Partial<Loader>): Loader {
  const losses: Record<string, Finder<unknown> | undefined> = { ...loader.losses };
  for (const [cause, find] of Object.entries<Finder<unknown>>(part.losses ?? {}))
    losses[cause] = both(losses[cause], find);
  return {
    ...loader,
    ...part,
    definitions: both(loader.definitions, part.definitions),
    commands: both(loader.commands, part.commands),
    homes: both(loader.homes, part.homes),
    losses,
    lossesByPrefix: { ...loader.lossesByPrefix, ...part.lossesByPrefix },
  };
}

function both<Found>(first?: Finder<Found>, second?: Finder<Found>): (project: Project) => Found[] {
  return (project) => [...new Set([...(first?.(project) ?? []), ...(second?.(project) ?? [])])];
}

/** All that a loader finds, payload included. */
export function itemsOf(loader: Loader, snapshot: Snapshot, launch: Launch): Item[] {
  const { instructions, subagents, skills, hooks } = loader;
  return [instructions, subagents, skills, hooks].flatMap((find) => find?.(snapshot, launch) ?? []);
}

/** Every name that an agent looks for. */
export function namesOf(descriptor: Descriptor): string[] {
  const { signs, guides, alsoReads = [], personal = [], skills, commands, subagents } = descriptor;
  const folders = [skills?.folders, commands?.folders, subagents?.folders, subagents?.borrowed].flatMap(
    (list) => list ?? [],
  );
  return [...new Set([...signs, ...guides, ...alsoReads, ...personal, ...folders.map((folder) => `${folder}/`)])];
}
