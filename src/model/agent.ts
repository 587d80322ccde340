import { ENGLISH } from "../messages/language.ts";
import type { Snapshot } from "../snapshot/snapshot.ts";
import type { Descriptor } from "./descriptor.ts";
import { fileLoadsOf } from "./file-load.ts";
import type { Item } from "./item.ts";
import type { AgentModel, Launch, Loader } from "./project.ts";

export function defineAgent(descriptor: Descriptor, loader: Loader): AgentModel {
  return { ...descriptor, loader, load: (snapshot, launch) => fileLoadsOf(itemsOf(loader, snapshot, launch), ENGLISH) };
}

/** All that a loader finds, payload included. */
export function itemsOf(loader: Loader, snapshot: Snapshot, launch: Launch): Item[] {
  const { instructions, subagents, skills, hooks } = loader;
  return [instructions, subagents, skills, hooks].flatMap((find) => find?.(snapshot, launch) ?? []);
}

/** Every name that an agent looks for. */
export function namesOf({ signs, guides, alsoReads = [], personal = [] }: Descriptor): string[] {
  return [...new Set([...signs, ...guides, ...alsoReads, ...personal])];
}
