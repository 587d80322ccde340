// Every agent's folders of skills side by side, and what can go wrong with a skill that they share by a link or a copy.

import { oncePer } from "../../collections.ts";
import { skillFilesIn } from "../../loading/definitions/skill-files.ts";
import type { OpenedFile } from "../../loading/opened.ts";
import { directoriesHolding } from "../../loading/walk.ts";
import type { FoundLoss } from "../../model/losses/index.ts";
import type { AgentModel, Project } from "../../model/project.ts";
import { chainTo, childOf, isWithin, nameOf, parentOf } from "../../snapshot/paths.ts";
import type { Snapshot } from "../../snapshot/snapshot.ts";

/** One folder of skills, such as `pkg/.claude/skills`. */
export interface SkillFolder {
  readonly home: string;
  /** As a descriptor names it. */
  readonly name: string;
  readonly path: string;
  readonly skills: readonly OpenedFile[];
}

export const skillFoldersOf = oncePer(({ snapshot, knownAgents, isPayload }: Project): SkillFolder[] => {
  const names = [...new Set(knownAgents.flatMap(({ skills }) => skills?.folders ?? []))];
  const homes = directoriesHolding(
    snapshot,
    names.map((name) => `${name}/`),
  );
  return homes.flatMap((home) =>
    names.flatMap((name) => {
      const path = childOf(home, name);
      const skills = skillFilesIn(snapshot, path, { maxDepth: 1 }).filter(({ seenAs }) => !isPayload(seenAs));
      return skills.length ? { home, name, path, skills } : [];
    }),
  );
});

export function looksAt({ skills }: AgentModel, { name }: SkillFolder): boolean {
  return skills?.folders.includes(name) ?? false;
}

/** The name of a skill's folder. */
export function folderNameOf({ seenAs }: Pick<OpenedFile, "seenAs">): string {
  return nameOf(parentOf(seenAs));
}

/** Skills for people only that a link hands to an agent which does not heed that. */
export function* unguardedSkills(project: Project, agent: AgentModel): Generator<FoundLoss<"skill-unguarded">> {
  if (agent.skills?.heedsManual || !project.isSurelyInUse(agent.id)) return;
  const all = skillFoldersOf(project);
  for (const home of new Set(all.map((folder) => folder.home))) {
    const own = all.filter((folder) => folder.home === home && looksAt(agent, folder));
    for (const { path, via, isManual, description } of own.length
      ? project.inventory(agent.id, home).arrivals("skill")
      : []) {
      if (!isManual || description === undefined || !via || own.some((folder) => isWithin(path, folder.path))) continue;
      const link = chainTo(via).find((step) => project.snapshot.linkTarget(step) !== undefined) ?? via;
      yield { at: { path }, data: { link, isFolder: !isWithin(link, parentOf(via)) } };
    }
  }
}

/** Files of a skill that the change edits, while this agent keeps a copy that was equal before. */
export function* driftedCopies(project: Project, agent: AgentModel): Generator<FoundLoss<"skill-copy-drifted">> {
  const { diff, snapshot } = project;
  const all = diff ? skillFoldersOf(project) : [];
  if (!diff || all.length < 2) return;
  const edited = [...diff.paths].flatMap(([path, change]) => (change === "modified" ? path : []));
  for (const own of all.filter((folder) => looksAt(agent, folder))) {
    for (const other of all.filter((folder) => folder !== own && folder.home === own.home)) {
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
  const first = snapshot.read(a);
  const second = snapshot.read(b);
  return Boolean(first && second?.content.equals(first.content));
}
