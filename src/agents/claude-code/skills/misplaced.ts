import { misplacedSkillsIn, skillsInMisnamed } from "../../../loading/definitions/misplaced-skills.ts";
import { SKILL_MD, skillFilesIn } from "../../../loading/definitions/skill-files.ts";
import type { Misplaced } from "../../../loading/misplaced.ts";
import { chainTo, childOf, nameOf, parentOf } from "../../../snapshot/paths.ts";
import type { Snapshot } from "../../../snapshot/snapshot.ts";
import type { Plugin } from "../plugins/plugins.ts";
import { pluginSkills } from "./skills.ts";
import { CLAUDE_SKILLS } from "./table.ts";

/** `knownFolders` are the names of those beside `folder` that Claude Code reads. Any other may be a skill. */
export function misplacedSkills(snapshot: Snapshot, folder: string, knownFolders: readonly string[]): Misplaced[] {
  // A plugin that is kept among the skills has a layout of its own.
  const isInPlugin = (path: string): boolean =>
    chainTo(parentOf(path)).some(
      (step) => parentOf(step) === folder && snapshot.namesIn(step).includes(".claude-plugin"),
    );
  const above = skillFilesIn(snapshot, parentOf(folder), { maxDepth: 1 })
    .map(({ seenAs }) => ({ path: seenAs, name: nameOf(parentOf(seenAs)) }))
    .filter(({ name }) => !knownFolders.includes(name));
  return [
    ...misplacedSkillsIn(snapshot, folder, CLAUDE_SKILLS.search).filter(({ path }) => !isInPlugin(path)),
    ...skillsInMisnamed(snapshot, folder),
    ...above.map(({ path, name }) => ({
      path,
      mistake: { kind: "skill-depth", folder } as const,
      proper: `${folder}/${name}/${SKILL_MD}`,
      takesFolder: true,
    })),
  ];
}

/** `plugins` share one folder: what any of them offers is in its place. */
export function misplacedPluginSkills(snapshot: Snapshot, root: string, plugins: readonly Plugin[]): Misplaced[] {
  const offered = new Set(plugins.flatMap((plugin) => pluginSkills(snapshot, plugin)).map(({ path }) => path));
  const folders = new Set(plugins.flatMap(({ skills }) => skills));
  // A plugin that lists its skills has left the others out on purpose.
  const lists = (folder: string): boolean => [...folders].some((other) => other.startsWith(`${folder}/`));
  const collections = [...folders].filter((folder) => !snapshot.read(childOf(folder, SKILL_MD)) && !lists(folder));
  return [
    ...collections.flatMap((folder) => misplacedSkillsIn(snapshot, folder, CLAUDE_SKILLS.search)),
    ...skillsInMisnamed(snapshot, childOf(root, "skills")),
  ].filter(({ path }) => !offered.has(snapshot.resolve(path).path));
}
