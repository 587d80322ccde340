import type { Misplaced } from "../../../loading/misplaced.ts";
import { misplacedSkillsIn, SKILL_MD, skillFilesIn, skillsInMisnamed } from "../../../loading/skill-folders.ts";
import { chainTo, nameOf, parentOf } from "../../../snapshot/paths.ts";
import type { Snapshot } from "../../../snapshot/snapshot.ts";

export const SEARCH = { maxDepth: 1, entersDotFolders: true };

export function misplacedSkills(snapshot: Snapshot, dotClaude: string): Misplaced[] {
  const folder = `${dotClaude}/skills`;
  // A plugin that is kept among the skills has a layout of its own.
  const isInPlugin = (path: string): boolean =>
    chainTo(parentOf(path)).some(
      (step) => parentOf(step) === folder && snapshot.namesIn(step).includes(".claude-plugin"),
    );
  const above = skillFilesIn(snapshot, dotClaude, { maxDepth: 1 })
    .map(({ seenAs }) => ({ path: seenAs, name: nameOf(parentOf(seenAs)) }))
    .filter(({ name }) => !["agents", "commands", "rules", "skills"].includes(name));
  return [
    ...misplacedSkillsIn(snapshot, folder, SEARCH).filter(({ path }) => !isInPlugin(path)),
    ...skillsInMisnamed(snapshot, folder),
    ...above.map(({ path, name }) => ({
      path,
      mistake: { kind: "skill-depth", folder } as const,
      proper: `${folder}/${name}/${SKILL_MD}`,
      takesFolder: true,
    })),
  ];
}
