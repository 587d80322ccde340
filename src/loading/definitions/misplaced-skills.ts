// Files that are written as skills, but that an agent's search passes by.
import { nameOf, parentOf } from "../../snapshot/paths.ts";
import type { Snapshot } from "../../snapshot/snapshot.ts";
import type { Misplaced } from "../misplaced.ts";
import { isSkillName, SKILL_MD, type SkillSearch, skillFilesIn } from "./skill-files.ts";

/** What is written as a skill in a folder of skills, but is not found there. */
export function misplacedSkillsIn(snapshot: Snapshot, folder: string, search: SkillSearch): Misplaced[] {
  const found = new Set(skillFilesIn(snapshot, folder, search).map(({ path }) => path));
  const isLost = ({ path }: Misplaced): boolean => !found.has(snapshot.resolve(path).path);
  const entered = new Set<string>();
  // Files inside a skill belong to that skill. A name that starts with a dot or an underscore is hidden on purpose.
  const visit = (directory: string, depth: number): Misplaced[] => {
    const { kind, path } = snapshot.resolve(directory);
    if (kind !== "directory" || entered.has(path)) return [];
    entered.add(path);
    const names = snapshot.namesIn(directory).filter((name) => !/^[._]/.test(name));
    const own = depth > 0 ? mainFileAmong(snapshot, directory, names, depth === 1) : undefined;
    if (own !== undefined) return misplacedSkill(folder, `${directory}/${own}`, depth > search.maxDepth);
    const flat = depth > 0 ? [] : names.flatMap((name) => flatSkill(snapshot, folder, name));
    const below = depth < MAX_MISPLACED_DEPTH ? names.flatMap((name) => visit(`${directory}/${name}`, depth + 1)) : [];
    return [...flat, ...below];
  };
  // With a skill of its name in the proper place, one further down is a copy that has been put away.
  const isSpare = ({ takesFolder, proper = "" }: Misplaced): boolean =>
    takesFolder === true && found.has(snapshot.resolve(proper).path);
  return visit(folder, 0).filter((file) => isLost(file) && !isSpare(file));
}

/** Further down, a SKILL.md is more likely part of something that was copied in whole. */
const MAX_MISPLACED_DEPTH = 3;

/** The name of the file that makes a directory a skill, or is meant to. */
function mainFileAmong(snapshot: Snapshot, directory: string, names: string[], guesses: boolean): string | undefined {
  const named = names.includes(SKILL_MD) ? SKILL_MD : names.find(isSkillName);
  if (named !== undefined || !guesses) return named;
  const stems = ["skill", "skills", "readme", "index", nameOf(directory).toLowerCase()];
  const isNear = (name: string): boolean => stems.includes(name.toLowerCase().replace(/\.(?:mdx?|markdown|txt)$/, ""));
  const guess = names.find((name) => isNear(name) && describesItself(snapshot, `${directory}/${name}`));
  // A group of skills may have a page of its own.
  return guess !== undefined && !snapshot.walk(directory).some((path) => nameOf(path) === SKILL_MD) ? guess : undefined;
}

function misplacedSkill(folder: string, path: string, isTooDeep: boolean): Misplaced[] {
  const directory = parentOf(path);
  if (isTooDeep) {
    const proper = `${folder}/${nameOf(directory)}/${SKILL_MD}`;
    return [{ path, mistake: { kind: "skill-depth", folder }, proper, takesFolder: true }];
  }
  if (nameOf(path) === SKILL_MD) return [];
  const mistake = isSkillName(nameOf(path))
    ? ({ kind: "letter-case", name: SKILL_MD, isLookedUp: true } as const)
    : ({ kind: "name", name: SKILL_MD } as const);
  return [{ path, mistake, proper: `${directory}/${SKILL_MD}` }];
}

function flatSkill(snapshot: Snapshot, folder: string, name: string): Misplaced[] {
  const stem = /^(.+?)(?:[._-]skill)?\.mdx?$/is.exec(name)?.[1] ?? (name.includes(".") ? undefined : name);
  const path = `${folder}/${name}`;
  if (stem === undefined || /^(?:readme|index|agents|claude)$/i.test(stem) || !describesItself(snapshot, path))
    return [];
  return [
    { path, mistake: { kind: "flat-skill" }, proper: isSkillName(name) ? undefined : `${folder}/${stem}/${SKILL_MD}` },
  ];
}

/** Without a description in frontmatter, a page among skills may be one that they refer to. */
export function describesItself(snapshot: Snapshot, path: string): boolean {
  const text = snapshot.read(path)?.content.text ?? "";
  const end = /^\s*---\s/.test(text) ? text.indexOf("\n---", text.indexOf("---")) : -1;
  return end > 0 && /^description:/m.test(text.slice(0, end));
}

/** The skills in the folders beside `folder` that are meant to be it, such as `skill` and `Skills`. */
export function skillsInMisnamed(snapshot: Snapshot, folder: string): Misplaced[] {
  const parent = parentOf(folder);
  return snapshot.namesIn(parent).flatMap((found) => {
    const directory = folder.slice(0, -nameOf(folder).length) + found;
    if (!/^skills?$/i.test(found) || found === nameOf(folder)) return [];
    return skillFilesIn(snapshot, directory, { maxDepth: 1 }).map(({ seenAs }) => ({
      path: seenAs,
      mistake: { kind: "folder-name", found, name: nameOf(folder) } as const,
      proper: folder + seenAs.slice(directory.length),
      takesFolder: true,
    }));
  });
}
