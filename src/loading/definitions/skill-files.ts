// The one finder of skills: which SKILL.md files of a folder an agent finds.

import { childOf } from "../../snapshot/paths.ts";
import type { Snapshot } from "../../snapshot/snapshot.ts";
import { type OpenedFile, openFile } from "../opened.ts";

export const SKILL_MD = "SKILL.md";
/** For an agent that has shown no limit. */
export const MAX_SKILL_DEPTH = 32;

/** How far an agent looks into a folder of skills. */
export interface SkillSearch {
  /** How deep a skill's own folder may stand. At 1 it is directly in the folder of skills. */
  readonly maxDepth: number;
  /** A SKILL.md that stands in the folder of skills itself is a skill too. */
  readonly takesTop?: boolean;
  /** It goes on looking inside a skill's folder. */
  readonly entersSkills?: boolean;
  readonly entersDotFolders?: boolean;
  readonly ignoresCase?: boolean;
}

export function skillFilesIn(snapshot: Snapshot, folder: string, search: SkillSearch): OpenedFile[] {
  const found: OpenedFile[] = [];
  const entered = new Set<string>();
  const visit = (directory: string, depth: number): void => {
    const { kind, path } = snapshot.resolve(directory);
    // Links can form a loop.
    if (kind !== "directory" || entered.has(path)) return;
    entered.add(path);
    const file = depth > 0 || search.takesTop ? skillFileOf(snapshot, directory, search) : undefined;
    if (file) found.push(file);
    if (depth === search.maxDepth || (file && !search.entersSkills)) return;
    for (const name of snapshot.namesIn(directory)) {
      if (search.entersDotFolders || !name.startsWith(".")) visit(childOf(directory, name), depth + 1);
    }
  };
  visit(folder, 0);
  return found;
}

function skillFileOf(snapshot: Snapshot, directory: string, { ignoresCase }: SkillSearch): OpenedFile | undefined {
  const name = (ignoresCase && snapshot.namesIn(directory).find(isSkillName)) || SKILL_MD;
  return openFile(snapshot, childOf(directory, name));
}

export function isSkillName(name: string): boolean {
  return name.toLowerCase() === "skill.md";
}
