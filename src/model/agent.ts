import type { Snapshot } from "../snapshot/snapshot.ts";
import type { Descriptor } from "./descriptor.ts";
import type { Item } from "./item.ts";
import type { Launch, Loader } from "./project.ts";

/** Every item that a loader finds, including those in templates and fixtures. */
export function itemsOf(loader: Loader, snapshot: Snapshot, launch: Launch): Item[] {
  const { instructions, subagents, skills, hooks, servers } = loader;
  return [instructions, subagents, skills, hooks, servers].flatMap((find) => find?.(snapshot, launch) ?? []);
}

/** Every name that an agent looks for. */
export function namesOf(descriptor: Descriptor): string[] {
  const { signs, guides, alsoReads = [], personal = [], skills, commands, subagents } = descriptor;
  const folders = [skills?.folders, commands?.folders, subagents?.folders, subagents?.borrowed].flatMap(
    (list) => list ?? [],
  );
  const manifests = Object.values(descriptor.plugins ?? {});
  return [
    ...new Set([
      ...signs,
      ...manifests,
      ...guides,
      ...alsoReads,
      ...personal,
      ...folders.map((folder) => `${folder}/`),
    ]),
  ];
}
