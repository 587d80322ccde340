// Skills and slash commands.

import type { Project } from "../../../model/project.ts";
import { cached, oncePer } from "../../../snapshot/memo.ts";
import { chainTo, childOf, firstOfEachPath, nameOf, parentOf } from "../../../snapshot/paths.ts";
import type { Snapshot, TextFile } from "../../../snapshot/snapshot.ts";
import { frontmatterOf } from "../frontmatter.ts";
import { homesOf } from "../homes.ts";
import { scopeOf } from "../paths-field.ts";

export interface Skill extends TextFile {
  readonly kind: "skill" | "command";
  readonly name: string;
  readonly seenAs: string;
}

/** A skill is `.claude/skills/<name>/SKILL.md`, and nothing else there is. */
function skillsIn(snapshot: Snapshot, home: string): Skill[] {
  const folder = childOf(home, ".claude/skills");
  return snapshot.namesIn(folder).flatMap((name) => {
    const seenAs = `${folder}/${name}/SKILL.md`;
    const file = snapshot.read(seenAs);
    return file ? [{ ...file, kind: "skill", name, seenAs }] : [];
  });
}

/** A command is named by its path. A SKILL.md stands for its folder, and hides the files beside it. */
function commandsIn(snapshot: Snapshot, home: string): Skill[] {
  const folder = childOf(home, ".claude/commands");
  const paths = snapshot.walk(folder).filter((path) => path.endsWith(".md"));
  const isSkillFile = (path: string): boolean => nameOf(path).toLowerCase() === "skill.md";
  const skillFolders = new Set(paths.filter(isSkillFile).map(parentOf));
  return paths.flatMap((seenAs) => {
    const file = isSkillFile(seenAs) || !skillFolders.has(parentOf(seenAs)) ? snapshot.read(seenAs) : undefined;
    const stem = isSkillFile(seenAs) ? parentOf(seenAs) : seenAs.slice(0, -".md".length);
    const name = stem.slice(folder.length + 1).replaceAll("/", ":") || nameOf(folder);
    return file ? [{ ...file, kind: "command", name, seenAs }] : [];
  });
}

export interface FoundSkill extends Skill {
  /** Why it is not among the slash commands at start-up. */
  readonly unlisted?: string;
}

/** What Claude Code finds from `start`. A file counts once; of two with one name, the nearer wins, and a skill. */
export function skillsFrom(snapshot: Snapshot, start: string): FoundSkill[] {
  const homes = chainTo(start).reverse();
  const winners = new Map<string, Skill>();
  const found = [skillsIn, commandsIn].flatMap((find) => homes.flatMap((home) => find(snapshot, home)));
  return firstOfEachPath(found).map((skill) => ({
    ...skill,
    unlisted: whyUnlisted(
      skill,
      cached(winners, skill.name, () => skill),
    ),
  }));
}

function whyUnlisted(skill: Skill, winner: Skill): string | undefined {
  if (winner !== skill) return `${winner.seenAs} has the same name`;
  if (/\s/.test(skill.name)) return "no slash command: its name holds a space";
  if (skill.kind === "skill" && scopeOf(skill.content)) return "not offered until a file in its paths is opened";
  const invocable = frontmatterOf(skill.content).values["user-invocable"];
  const isHidden = invocable === false || invocable === "false";
  return isHidden ? "no slash command: only the model can call it" : undefined;
}

/** The skills and commands at any depth of the repository, payload aside. */
export const skillsOf = oncePer((project: Project): Skill[] =>
  homesOf(project.snapshot)
    .filter((home) => !project.isPayload(childOf(home, ".claude/skills")))
    .flatMap((home) => [...skillsIn(project.snapshot, home), ...commandsIn(project.snapshot, home)])
    .filter(({ seenAs }) => !project.isPayload(seenAs)),
);
