// Instructions that one agent gets and another does not: there is no AGENTS.md, or only one of two copies is edited.

import { oncePer } from "../../collections.ts";
import { audienceOf } from "../../loading/audience.ts";
import { generatorIn, isGenerated } from "../../loading/generated.ts";
import { defersTo } from "../../loading/guides/missed.ts";
import { AGENTS_MD } from "../../loading/names.ts";
import type { OpenedFile } from "../../loading/opened.ts";
import { directoriesHolding } from "../../loading/walk.ts";
import type { FoundLoss } from "../../model/losses/index.ts";
import type { AgentModel, Project } from "../../model/project.ts";
import { reachedPaths } from "../../model/views.ts";
import { childOf, homeOfFile, nameOf, ROOT } from "../../snapshot/paths.ts";
import type { TextFile } from "../../snapshot/snapshot.ts";
import { withoutComments } from "../../text/markdown.ts";

export interface Guide extends OpenedFile {
  /** The agents in use that get it. */
  readonly readers: readonly AgentModel[];
}

export interface Unshared {
  readonly home: string;
  /** The guide that most agents get. */
  readonly source: Guide;
  readonly others: readonly Guide[];
  readonly leftOut: readonly AgentModel[];
}

export const unsharedGuides = oncePer((project: Project): Unshared[] => {
  const sure = project.agents.filter(({ id }) => project.isSurelyInUse(id));
  const atRoot = unsharedIn(project, ROOT, sure);
  // A package may well have notes for one agent only, unless the team has asked for more or shares nothing yet.
  const wanting = sure.filter((agent) => project.isNamed(agent.id) || atRoot?.leftOut.includes(agent));
  const packages = wanting.length ? guideHomes(project).filter((home) => home !== ROOT) : [];
  return [atRoot, ...packages.map((home) => unsharedIn(project, home, wanting))].flatMap((found) => found ?? []);
});

/** The directories that hold a guide by a name that counts at any depth. */
export const guideHomes = oncePer((project: Project): string[] => {
  const names = [AGENTS_MD, ...bridgeNames(project)];
  const holdsOne = (home: string): boolean =>
    names.some(
      (name) => project.snapshot.entry(childOf(home, name)) && audienceOf(project, childOf(home, name)) === "agent",
    );
  return directoriesHolding(project.snapshot, names).filter(
    (home) => homeOfFile(childOf(home, AGENTS_MD)) === home && holdsOne(home),
  );
});

function bridgeNames({ knownAgents }: Project): string[] {
  return knownAgents.flatMap(({ bridge }) => (bridge ? [bridge.name, bridge.link ?? []].flat() : []));
}

function unsharedIn(project: Project, home: string, agents: readonly AgentModel[]): Unshared | undefined {
  const shared = childOf(home, AGENTS_MD);
  if (!agents.length || project.snapshot.entry(shared)) return undefined;
  const all = guidesIn(project, home);
  const [source, ...others] = all.toSorted((a, b) => b.readers.length - a.readers.length);
  if (!source) return undefined;

  const isLeftOut = (agent: AgentModel): boolean => {
    if (source.readers.includes(agent)) return false;
    if (project.isNamed(agent.id) && !generatorIn(project.snapshot)) return true;
    // Where git ignores AGENTS.md, each clone makes its own.
    if (project.snapshot.isIgnored(shared)) return false;
    // Unless it is named, an agent with instructions of its own may be meant to have others.
    if (others.some(({ readers }) => readers.includes(agent))) return false;
    return home !== ROOT || reachedPaths(project, agent.id, ROOT).size === 0;
  };
  // An agent that opens the guide, and makes nothing of it, has another loss.
  const findsEmpty = ({ id }: AgentModel): boolean =>
    project.inventory(id, home).items.some(({ path, reason }) => path === source.path && reason?.cause === "empty");
  const leftOut = agents.filter((agent) => isLeftOut(agent) && !findsEmpty(agent));
  return leftOut.length ? { home, source, others, leftOut } : undefined;
}

/** Those with text of their own. A file that imports another, or only points to it, is a bridge. */
function guidesIn(project: Project, home: string): Guide[] {
  const { snapshot, knownAgents } = project;
  const names = home === ROOT ? knownAgents.flatMap(({ guides }) => guides) : bridgeNames(project);
  const files = new Map<string, OpenedFile>();
  for (const seenAs of new Set(names.map((name) => childOf(home, name)))) {
    const isPersonal = snapshot.entry(seenAs)?.ignored;
    const file = isPersonal || project.isPayload(seenAs) ? undefined : snapshot.read(seenAs);
    if (file && withoutComments(file.content.text).trim() && (!files.has(file.path) || file.path === seenAs))
      files.set(file.path, { ...file, seenAs });
  }
  const leadsTo = (file: TextFile, other: TextFile): boolean =>
    defersTo(file, nameOf(other.path)) ||
    project.agents.some(({ id }) => reachedPaths(project, id, home).get(other.path)?.via === file.path);
  const found = [...files.values()];
  return found
    .filter((file) => !found.some((other) => other !== file && leadsTo(file, other)))
    .map((file) => ({
      ...file,
      readers: project.agents.filter(({ id }) => reachedPaths(project, id, home).has(file.path)),
    }));
}

/** A line that is neither a heading nor an import. Bridges are often equal, and are no copies. */
const OWN_LINE = /^[^\S\n]*[^\s#@]/m;

/** Root guides that were equal until the change edited one of them. A generator keeps its own in step. */
export function* driftedGuides(project: Project, agent: AgentModel): Generator<FoundLoss<"guide-copy-drifted">> {
  const { diff, snapshot, knownAgents } = project;
  if (!diff || !project.isSurelyInUse(agent.id)) return;
  const names = new Set(knownAgents.flatMap(({ guides }) => guides));
  for (const edited of [...names].filter((name) => diff.paths.get(name) === "modified")) {
    const reached = reachedPaths(project, agent.id, ROOT);
    // A file that imports the edited one is no copy of it, so the base need not be read.
    const mayBeCopy = (name: string): boolean => reached.has(name) && reached.get(edited)?.via !== name;
    for (const copy of agent.guides.filter((name) => !diff.paths.has(name) && mayBeCopy(name))) {
      const file = snapshot.read(copy);
      if (file?.path !== copy || !diff.base.snapshot.read(edited)?.content.equals(file.content)) continue;
      if (!OWN_LINE.test(withoutComments(file.content.text)) || defersTo(file, AGENTS_MD)) continue;
      if (
        snapshot.read(edited)?.content.equals(file.content) ||
        [edited, copy].some((path) => isGenerated(project, path))
      )
        continue;
      // Where there is no AGENTS.md yet, the copies are a loss on every run.
      if (unsharedGuides(project).some(({ home }) => home === ROOT)) return;
      yield { at: { path: edited }, data: { copy } };
    }
  }
}
