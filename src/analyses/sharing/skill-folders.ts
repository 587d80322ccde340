// Every agent's folders of skills side by side, to tell which skills one agent has and another lacks.

import { skillFilesIn } from "../../loading/definitions/skill-files.ts";
import type { Opened } from "../../loading/opened.ts";
import { directoriesHolding } from "../../loading/walk.ts";
import type { AgentModel, Project } from "../../model/project.ts";
import { oncePer } from "../../snapshot/memo.ts";
import { childOf, nameOf, parentOf } from "../../snapshot/paths.ts";

/** One folder of skills, such as `pkg/.claude/skills`. */
export interface Shelf {
  readonly home: string;
  /** As a descriptor names it. */
  readonly name: string;
  readonly path: string;
  readonly skills: readonly Opened[];
}

export const shelvesOf = oncePer(({ snapshot, knownAgents, isPayload }: Project): Shelf[] => {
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

export function looksAt({ skills }: AgentModel, { name }: Shelf): boolean {
  return skills?.folders.includes(name) ?? false;
}

/** The name of a skill's folder. */
export function folderNameOf({ seenAs }: Pick<Opened, "seenAs">): string {
  return nameOf(parentOf(seenAs));
}
