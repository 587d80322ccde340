// Questions that are put to every agent in use.
import { cached, oncePer } from "../collections.ts";
import { byAncestor, ROOT } from "../snapshot/paths.ts";
import type { TextFile } from "../snapshot/snapshot.ts";
import type { AgentId } from "./descriptor.ts";
import type { Item, ItemKind } from "./item.ts";
import type { AgentFile, AgentModel, Inventory, Project } from "./project.ts";

/** The start directories, and the root: whatever the config says, every file is inspected from there. */
export function inspectedStarts({ startDirs }: Project): string[] {
  return [...new Set([ROOT, ...startDirs])];
}

const startsByAncestor = oncePer(byAncestor);

/** The start directories that are `directory` or lie below it. */
export function startsWithin({ startDirs }: Project, directory: string): readonly string[] {
  return startsByAncestor(startDirs).get(directory) ?? [];
}

const instructionsByPath = oncePer((inventory: Inventory): ReadonlyMap<string, Item> => {
  const byPath = new Map<string, Item>();
  for (const item of inventory.arrivals("instructions")) cached(byPath, item.path, () => item);
  return byPath;
});

/** The instructions that an agent gets, sooner or later, by path and in load order. */
export function reachedPaths(project: Project, id: AgentId, start: string): ReadonlyMap<string, Item> {
  return instructionsByPath(project.inventory(id, start));
}

/** `unread` are instructions that count even if no agent gets them. */
export function agentFilesOf(project: Project, unread: readonly string[]): AgentFile[] {
  const files = new Map<string, AgentFile & { readonly agents: AgentModel[] }>();
  const add = (file: TextFile | undefined, kind: ItemKind, agent?: AgentModel): void => {
    if (!file) return;
    const { path, content } = file;
    const { agents } = cached(files, path, () => ({ path, content, kind, agents: [] }));
    if (agent && !agents.includes(agent)) agents.push(agent);
  };
  for (const agent of project.agents) {
    for (const start of inspectedStarts(project)) {
      for (const path of reachedPaths(project, agent.id, start).keys())
        add(project.snapshot.read(path), "instructions", agent);
    }
  }
  for (const path of unread) add(project.snapshot.read(path), "instructions");
  for (const agent of project.agents) {
    for (const file of agent.loader.definitions?.(project) ?? []) add(file, file.kind, agent);
  }
  for (const agent of project.installers) {
    for (const file of agent.loader.published?.definitions?.(project) ?? []) add(file, file.kind, agent);
  }
  return [...files.values()];
}

/** The folders of the plugins that the repository publishes for these agents. */
export function pluginRootsOf(project: Project, agents: readonly AgentModel[] = project.installers): string[] {
  const loaders = agents.flatMap(({ loader }) => [loader, loader.published]);
  return [...new Set(loaders.flatMap((loader) => loader?.plugins?.(project) ?? []))];
}

/** The instruction files that some agent in use gets. */
export function instructionFiles({ files }: Project): AgentFile[] {
  return files.filter(({ kind, agents }) => kind === "instructions" && agents.length > 0);
}
