// The skills and commands of Claude Code's folders and plugins.

import { oncePer } from "../../../collections.ts";
import { definitionFile, filesBelow, skillsIn } from "../../../loading/definitions/find.ts";
import { skillSurveyor } from "../../../loading/definitions/loader.ts";
import { readDefinition } from "../../../loading/definitions/read.ts";
import { skillFilesIn } from "../../../loading/definitions/skill-files.ts";
import { type OpenedFile, openFile } from "../../../loading/opened.ts";
import type { Project } from "../../../model/project.ts";
import { chainTo, firstOfEachPath, nameOf, parentOf, ROOT } from "../../../snapshot/paths.ts";
import { oncePerSnapshot, type Snapshot } from "../../../snapshot/snapshot.ts";
import { descriptor } from "../descriptor.ts";
import { type Plugin, pluginsOf } from "../plugins/plugins.ts";
import { CLAUDE_SKILLS, type ClaudeDefinition } from "./table.ts";

/** The skills and commands of one directory. */
export function skillsAt(snapshot: Snapshot, home: string): ClaudeDefinition[] {
  return skillsIn(snapshot, descriptor, CLAUDE_SKILLS, home);
}

/** From `start` upwards. Of two with one name the nearer wins, and a skill over a command. */
export function skillsAbove(snapshot: Snapshot, start: string): ClaudeDefinition[] {
  const found = chainTo(start)
    .toReversed()
    .flatMap((home) => skillsAt(snapshot, home));
  return [...found.filter(({ kind }) => kind === "skill"), ...found.filter(({ kind }) => kind === "command")];
}

/** A plugin's commands, and then its skills. A command wins over a skill of the same name. */
export const pluginSkills = oncePerSnapshot((snapshot, plugin: Plugin): ClaudeDefinition[] => {
  const read = (file: OpenedFile, kind: "skill" | "command", folder: string, name?: string): ClaudeDefinition[] =>
    readDefinition(snapshot, { ...definitionFile(file, kind, plugin.root, folder), plugin }, CLAUDE_SKILLS).map(
      (skill) => ({
        ...skill,
        name: `${plugin.name}:${name ?? skill.name}`,
      }),
    );
  const commands = plugin.commands.flatMap(({ path, isFolder, name }) => {
    if (isFolder) return filesBelow(snapshot, CLAUDE_SKILLS, path).flatMap((file) => read(file, "command", path));
    const file = openFile(snapshot, path);
    return file ? read(file, "command", path, name) : [];
  });
  const skills = plugin.skills.flatMap((folder) =>
    skillFilesIn(snapshot, folder, { ...CLAUDE_SKILLS.search, takesTop: true }).flatMap((file) => {
      const own = parentOf(file.seenAs);
      return read(file, "skill", folder, nameOf(own === ROOT ? snapshot.place.root : own).replace(/[^\w-]/g, "-"));
    }),
  );
  return firstOfEachPath([...commands, ...skills]);
});

export const skillSurvey = skillSurveyor(descriptor, CLAUDE_SKILLS, (project) =>
  pluginsOf(project).map((plugin) => pluginSkills(project.snapshot, plugin)),
);

/** The groups within which names can clash: one for each `.claude` at any depth, and one for each plugin. */
export function skillGroupsOf(project: Project): readonly (readonly ClaudeDefinition[])[] {
  return skillSurvey(project).groups;
}

export const skillsOf = oncePer((project: Project): ClaudeDefinition[] =>
  firstOfEachPath(skillGroupsOf(project).flat()),
);
