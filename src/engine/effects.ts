// What a fix does to each agent in use, wherever people start it.
import { compareItems, type ItemChange } from "../model/compare.ts";
import type { Grant, ItemKind } from "../model/item.ts";
import type { AgentModel, Project } from "../model/project.ts";
import { nameOf, ROOT } from "../snapshot/paths.ts";

export type Effect = ItemChange & { readonly agent: AgentModel; readonly path: string };

interface Viewpoint {
  readonly start: string;
  readonly plugins?: readonly string[];
  /** None means all. */
  readonly kinds: readonly ItemKind[];
}

const DEFINITIONS: readonly ItemKind[] = ["skill", "command", "subagent", "hook"];

export function effectsOf(earlier: Project, after: Project): Effect[] {
  const before = current(earlier);
  return before.agents.flatMap((agent) =>
    viewpointsOf(before, agent).flatMap(({ start, plugins, kinds }) => {
      const [old = [], now = []] = [before, after].map((project) =>
        project.inventory(agent.id, start, plugins).arrivals(...kinds),
      );
      return compareItems(old, now).map((change) => ({ ...change, agent, path: (change.after ?? change.before).path }));
    }),
  );
}

/** The paths of all that reaches some agent. */
export function arrivingPaths(earlier: Project): Set<string> {
  const project = current(earlier);
  const items = project.agents.flatMap((agent) =>
    viewpointsOf(project, agent).flatMap(({ start, plugins, kinds }) =>
      project.inventory(agent.id, start, plugins).arrivals(...kinds),
    ),
  );
  return new Set(items.map(({ path }) => path));
}

/** A project keeps its answers, even those that rest on a file which had not been fetched yet. */
function current(project: Project): Project {
  return project.snapshot.memo(project, () => project.on(project.snapshot));
}

function viewpointsOf(project: Project, { loader }: AgentModel): Viewpoint[] {
  const further = (starts: readonly string[], kinds: readonly ItemKind[]): Viewpoint[] =>
    starts.flatMap((start) => (project.startDirs.includes(start) ? [] : [{ start, kinds }]));
  const plugins = loader.plugins?.(project) ?? [];
  return [
    ...project.startDirs.map((start) => ({ start, kinds: [] })),
    ...further(project.packageDirs, ["instructions"]),
    ...further(loader.homes?.(project) ?? [], DEFINITIONS),
    ...(plugins.length ? [{ start: ROOT, plugins, kinds: DEFINITIONS }] : []),
  ];
}

/** Whether a safe fix may not do this. `isNamed` tells the files that its finding is about. */
export function isSideEffect(effect: Effect, isNamed: (path: string) => boolean): boolean {
  const { change, before, after, agent, path } = effect;
  if (after?.isRepeated && !before?.isRepeated && !agent.mayRepeat?.includes(nameOf(path))) return true;
  // A skill may be meant to be withheld, but no finding is mended by losing instructions.
  if (change === "lost") return before.kind === "instructions" || before.kind === "subagent" || !isNamed(path);
  return change === "rescoped" && !isNamed(path);
}

/** The subagents that no longer start, or have gained a tool which their text does not ask for. */
export function worseEquippedPaths(earlier: Project, after: Project): string[] {
  const before = current(earlier);
  return before.agents.flatMap((agent) =>
    viewpointsOf(before, agent)
      .filter(({ kinds }) => !kinds.length || kinds.includes("subagent"))
      .flatMap((viewpoint) => {
        const had = grantsOf(before, agent, viewpoint);
        return [...grantsOf(after, agent, viewpoint)].flatMap(([path, has]) =>
          isWorse(had.get(path), has) ? [path] : [],
        );
      }),
  );
}

/** One whose name another has counts too, as the agent may load either. */
function grantsOf({ snapshot }: Project, { loader }: AgentModel, { start, plugins }: Viewpoint): Map<string, Grant> {
  const items = loader.subagents?.(snapshot, { start, plugins, arrivalsOnly: true }) ?? [];
  return new Map(
    items.flatMap(({ path, dormantGrant, grant = dormantGrant }) =>
      grant ? [[snapshot.resolve(path).path, grant]] : [],
    ),
  );
}

function isWorse(had: Grant | undefined, has: Grant): boolean {
  const isNew = (tool: string): boolean => had?.tools !== "all" && !had?.tools.includes(tool);
  return (had?.starts === true && !has.starts) || has.unasked.some(isNew);
}
