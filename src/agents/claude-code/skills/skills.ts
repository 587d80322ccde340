// Where Claude Code finds skills and slash commands, and what it calls them.

import { isSkillName, skillFilesIn } from "../../../loading/definitions/skill-files.ts";
import type { Opened } from "../../../loading/opened.ts";
import type { Project } from "../../../model/project.ts";
import { oncePer } from "../../../snapshot/memo.ts";
import { childOf, firstOfEachPath, nameOf, parentOf, ROOT } from "../../../snapshot/paths.ts";
import type { Snapshot } from "../../../snapshot/snapshot.ts";
import { homesOf } from "../homes.ts";
import { type Plugin, pluginsOf } from "../plugins/plugins.ts";

export const SKILL_SEARCH = { maxDepth: 1, entersDotFolders: true };

export interface Skill extends Opened {
  readonly kind: "skill" | "command";
  readonly name: string;
  /** The directory that holds its `.claude`, or the root of its plugin. */
  readonly home: string;
  readonly plugin?: Plugin;
}

/** A skill is `.claude/skills/<name>/SKILL.md`, and nothing else there is. */
export function skillsIn(snapshot: Snapshot, home: string): Skill[] {
  return skillFilesIn(snapshot, childOf(home, ".claude/skills"), SKILL_SEARCH).map((file) => ({
    ...file,
    kind: "skill",
    name: nameOf(parentOf(file.seenAs)),
    home,
  }));
}

export function commandsIn(snapshot: Snapshot, home: string): Skill[] {
  return commandsBelow(snapshot, childOf(home, ".claude/commands"), home);
}

/** A command is named by its path. A SKILL.md stands for its folder, and hides the files beside it. */
function commandsBelow(snapshot: Snapshot, folder: string, home: string): Skill[] {
  const paths = snapshot.walk(folder).filter((path) => path.endsWith(".md"));
  const isSkillFile = (path: string): boolean => isSkillName(nameOf(path));
  const skillFolders = new Set(paths.filter(isSkillFile).map(parentOf));
  return paths.flatMap((seenAs) => {
    const file = isSkillFile(seenAs) || !skillFolders.has(parentOf(seenAs)) ? snapshot.read(seenAs) : undefined;
    const stem = isSkillFile(seenAs) ? parentOf(seenAs) : seenAs.slice(0, -".md".length);
    const name = (folder === ROOT ? stem : stem.slice(folder.length + 1)).replaceAll("/", ":") || nameOf(folder);
    return file ? [{ ...file, kind: "command", name, seenAs, home }] : [];
  });
}

/** Its commands, which win a name, and then its skills. */
export function pluginSkills(snapshot: Snapshot, plugin: Plugin): Skill[] {
  const home = plugin.root;
  const commands = plugin.commands.flatMap(({ path, isFolder, name = nameOf(path).replace(/\.md$/, "") }): Skill[] => {
    const file = snapshot.read(path);
    return isFolder
      ? commandsBelow(snapshot, path, home)
      : file
        ? [{ ...file, kind: "command", name, seenAs: path, home }]
        : [];
  });
  const skills = plugin.skills
    .flatMap((folder) => skillFilesIn(snapshot, folder, { ...SKILL_SEARCH, takesTop: true }))
    .map((file): Skill => {
      const folder = parentOf(file.seenAs);
      return {
        ...file,
        kind: "skill",
        name: nameOf(folder === ROOT ? snapshot.place.root : folder).replace(/[^\w-]/g, "-"),
        home,
      };
    });
  return firstOfEachPath([...commands, ...skills]).map((skill) => ({
    ...skill,
    name: `${plugin.name}:${skill.name}`,
    plugin,
  }));
}

/** Those that compete for names: of each `.claude` at any depth, and of each plugin. Payload is left out. */
export const skillGroupsOf = oncePer((project: Project): Skill[][] => {
  const { snapshot, isPayload } = project;
  const homes = homesOf(snapshot).filter((home) => !isPayload(childOf(home, ".claude/skills")));
  return [
    ...homes.map((home) => firstOfEachPath([...skillsIn(snapshot, home), ...commandsIn(snapshot, home)])),
    ...pluginsOf(project).map((plugin) => pluginSkills(snapshot, plugin)),
  ].map((group) => group.filter(({ seenAs }) => !isPayload(seenAs)));
});

export const skillsOf = oncePer((project: Project): Skill[] => firstOfEachPath(skillGroupsOf(project).flat()));
