// What can go wrong with a skill that agents share, by a link or by a copy.
import type { Fact } from "../../model/losses/index.ts";
import type { AgentModel, Project } from "../../model/project.ts";
import { chainTo, isWithin, parentOf } from "../../snapshot/paths.ts";
import type { Snapshot } from "../../snapshot/snapshot.ts";
import { looksAt, shelvesOf } from "./skill-folders.ts";

/** Skills for people only that a link hands to an agent which does not heed that. */
export function* unguardedSkills(project: Project, agent: AgentModel): Generator<Fact<"skill-unguarded">> {
  if (agent.skills?.heedsManual || !project.isSurelyInUse(agent.id)) return;
  const shelves = shelvesOf(project);
  for (const home of new Set(shelves.map((shelf) => shelf.home))) {
    const own = shelves.filter((shelf) => shelf.home === home && looksAt(agent, shelf));
    for (const { path, via, isManual, description } of own.length
      ? project.inventory(agent.id, home).arrivals("skill")
      : []) {
      if (!isManual || description === undefined || !via || own.some((shelf) => isWithin(path, shelf.path))) continue;
      const link = chainTo(via).find((step) => project.snapshot.linkTarget(step) !== undefined) ?? via;
      yield { at: { path }, data: { link, isFolder: !isWithin(link, parentOf(via)) } };
    }
  }
}

/** Files of a skill that the change edits, while this agent keeps a copy that was equal before. */
export function* driftedCopies(project: Project, agent: AgentModel): Generator<Fact<"skill-copy-drifted">> {
  const { diff, snapshot } = project;
  const shelves = diff ? shelvesOf(project) : [];
  if (!diff || shelves.length < 2) return;
  const edited = [...diff.paths].flatMap(([path, change]) => (change === "modified" ? path : []));
  for (const own of shelves.filter((shelf) => looksAt(agent, shelf))) {
    for (const other of shelves.filter((shelf) => shelf !== own && shelf.home === own.home)) {
      for (const path of edited.filter((file) => isWithin(file, other.path))) {
        const skill = other.skills.find(({ seenAs }) => isWithin(path, parentOf(seenAs)));
        const copy = own.path + path.slice(other.path.length);
        if (skill && !areEqual(snapshot, path, copy) && areEqual(diff.base.snapshot, path, copy))
          yield { at: { path: skill.path }, data: { edited: path, copy } };
      }
    }
  }
}

function areEqual(snapshot: Snapshot, a: string, b: string): boolean {
  const [first, second] = [snapshot.read(a), snapshot.read(b)];
  return Boolean(first && second?.content.equals(first.content));
}
