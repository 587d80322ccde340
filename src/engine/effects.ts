// What a fix does to each agent in use, wherever people start it.

import { groupBy, indexBy } from "../collections.ts";
import { compareItems, type ItemChange } from "../model/compare.ts";
import type { Grant, Item, ItemKind } from "../model/item.ts";
import type { AgentModel, Project } from "../model/project.ts";
import { tokensOf } from "../model/tokens.ts";
import { nameOf, ROOT } from "../snapshot/paths.ts";

export type Effect = ItemChange & { readonly agent: AgentModel; readonly path: string };

/** Where an agent is started, and which kinds of item are compared there. */
interface ComparedLaunch {
  readonly start: string;
  readonly plugins?: readonly string[];
  /** An empty list means every kind. */
  readonly kinds: readonly ItemKind[];
}

const DEFINITIONS: readonly ItemKind[] = ["skill", "command", "subagent", "hook", "server"];

export function effectsOf(earlier: Project, after: Project): Effect[] {
  const before = current(earlier);
  return before.agents.flatMap((agent) =>
    launchesToCompare(before, agent).flatMap((launch) => effectsOn(agent, launch, before, after)),
  );
}

/** What becomes of these files for the agents that show no sign of use. Someone may use them all the same. */
export function effectsOnOtherAgents(earlier: Project, after: Project, paths: readonly string[]): Effect[] {
  const before = current(earlier);
  const edited = new Set(paths);
  const files = paths.length ? [...before.files, ...after.files] : [];
  const kinds = new Set(files.filter(({ path }) => edited.has(path)).map(({ kind }) => kind));
  const others = kinds.size ? before.knownAgents.filter((agent) => !before.agents.includes(agent)) : [];
  return others.flatMap((agent) =>
    effectsOn(agent, { start: ROOT, kinds: [...kinds] }, before, after).filter(({ path }) => edited.has(path)),
  );
}

function effectsOn(
  agent: AgentModel,
  { start, plugins, kinds }: ComparedLaunch,
  before: Project,
  after: Project,
): Effect[] {
  const arrivalsIn = (project: Project): readonly Item[] =>
    project.inventory(agent.id, start, plugins).arrivals(...kinds);
  return compareItems(arrivalsIn(before), arrivalsIn(after)).map((change) => ({
    ...change,
    agent,
    path: (change.after ?? change.before).path,
  }));
}

/** The paths of the files that at least one agent loads. */
export function arrivingPaths(earlier: Project): Set<string> {
  const project = current(earlier);
  const items = project.agents.flatMap((agent) =>
    launchesToCompare(project, agent).flatMap(({ start, plugins, kinds }) =>
      project.inventory(agent.id, start, plugins).arrivals(...kinds),
    ),
  );
  return new Set(items.map(({ path }) => path));
}

/** A project caches its answers, even those that it gave before a file was fetched from git. This gives a fresh one. */
function current(project: Project): Project {
  return project.on(project.snapshot);
}

function launchesToCompare(project: Project, { loader }: AgentModel): ComparedLaunch[] {
  const further = (starts: readonly string[], kinds: readonly ItemKind[]): ComparedLaunch[] =>
    starts.flatMap((start) => (project.startDirs.includes(start) ? [] : [{ start, kinds }]));
  const plugins = loader.plugins?.(project) ?? [];
  return [
    ...project.startDirs.map((start) => ({ start, kinds: [] })),
    ...further(project.packageDirs, ["instructions"]),
    ...further(loader.homes?.(project) ?? [], DEFINITIONS),
    ...(plugins.length ? [{ start: ROOT, plugins, kinds: DEFINITIONS }] : []),
  ];
}

/** The files through which some agent gains more than `limit` tokens of instructions, at start-up or later. */
export function largeGains(effects: readonly Effect[], limit: number): Set<string> {
  const gains = effects.filter(({ change, after }) => change === "gained" && after.kind === "instructions");
  const large = groupBy(gains, ({ agent }) => agent).flatMap((ofAgent) => {
    const items = new Map(ofAgent.flatMap(({ after }) => (after ? [[after.path, after] as const] : [])));
    // Items come in load order, so an importer stands before what it imports.
    const entries = new Map<string, string>();
    for (const { path, via = path } of items.values()) entries.set(path, entries.get(via) ?? via);
    return [...indexBy(items.values(), ({ path }) => entries.get(path) ?? path)].flatMap(([entry, brought]) => {
      const tokens = brought.reduce((sum, item) => sum + tokensOf(item), 0);
      return tokens > limit ? [entry] : [];
    });
  });
  return new Set(large);
}

/** Whether an effect goes beyond what a safe fix may do. `isNamed` is true for the files that the finding is about. */
export function isSideEffect(effect: Effect, isNamed: (path: string) => boolean): boolean {
  const { change, before, after, agent, path } = effect;
  if (after?.isRepeated && !before?.isRepeated && !agent.mayRepeat?.includes(nameOf(path))) return true;
  // A fix may withhold the skill that it is about, as `disable-model-invocation` does, but never instructions or a subagent.
  if (change === "lost") return before.kind === "instructions" || before.kind === "subagent" || !isNamed(path);
  if (change !== "rescoped") return false;
  // A fix may give its own file the scope that was meant, but not by taking away the one that another agent had.
  return !isNamed(path) || (before.scope !== undefined && after.scope === undefined);
}

/** The subagents that no longer start, or have gained a tool which their text does not ask for. */
export function worseEquippedPaths(earlier: Project, after: Project): string[] {
  const before = current(earlier);
  return before.agents.flatMap((agent) =>
    launchesToCompare(before, agent)
      .filter(({ kinds }) => !kinds.length || kinds.includes("subagent"))
      .flatMap((launch) => {
        const had = grantsOf(before, agent, launch);
        return [...grantsOf(after, agent, launch)].flatMap(([path, has]) =>
          isWorse(had.get(path), has) ? [path] : [],
        );
      }),
  );
}

/** The tools of each subagent, by path. If two have the same name both are listed, as the agent may load either. */
function grantsOf(
  { snapshot }: Project,
  { loader }: AgentModel,
  { start, plugins }: ComparedLaunch,
): Map<string, Grant> {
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
