// The skills that an agent misses, and the links that would bring them.

import { unsafe } from "../../edits/fixes.ts";
import { SKILL_MD } from "../../loading/definitions/skill-files.ts";
import { generatorIn } from "../../loading/generated.ts";
import { newLink } from "../../loading/guides/bridges.ts";
import { COMMON_SKILLS } from "../../loading/names.ts";
import type { OpenedFile } from "../../loading/opened.ts";
import type { Item } from "../../model/item.ts";
import type { FoundLoss } from "../../model/losses/index.ts";
import type { AgentModel, Project } from "../../model/project.ts";
import { childOf, isWithin, nameOf, parentOf } from "../../snapshot/paths.ts";
import { folderNameOf, looksAt, type SkillFolder, skillFoldersOf } from "./skills.ts";

/** What an agent lacks of another agent's folder of skills. */
interface Gap {
  readonly source: SkillFolder;
  /** The agent's folder in which to link them. */
  readonly folder: string;
  readonly missed: readonly OpenedFile[];
  /** They are for people only, and this agent would run them. */
  readonly withheld: readonly OpenedFile[];
}

export function* missedSkills(project: Project, agent: AgentModel): Generator<FoundLoss<"skills-not-shared">> {
  const { snapshot } = project;
  const gaps = skillFoldersOf(project).flatMap((source) => gapsAt(project, agent, source));
  const isGenerated = generatorIn(snapshot) !== undefined;
  const linked = new Set<string>();
  for (const gap of gaps) {
    const { source, folder, missed } = gap;
    const isWhole =
      missed.length === source.skills.length &&
      snapshot.resolve(folder).kind === "missing" &&
      !gaps.some((other) => other !== gap && other.folder === folder) &&
      // Codex follows a linked folder, but skips a linked SKILL.md.
      missed.every(({ seenAs, path }) => snapshot.resolve(parentOf(seenAs)).path === parentOf(path));
    const withheld = gap.withheld.map(folderNameOf);
    for (const skills of isWhole || isGenerated ? [missed] : missed.map((skill) => [skill])) {
      const first = skills[0] as OpenedFile;
      const link = isWhole
        ? newLink(folder, snapshot.resolve(source.path).path)
        : newLink(
            childOf(folder, folderNameOf(first)),
            parentOf(nameOf(first.path) === SKILL_MD ? first.path : first.seenAs),
          );
      // Of two copies, one is enough.
      if (linked.has(link.path)) continue;
      linked.add(link.path);
      const data = {
        names: skills.map(folderNameOf),
        paths: skills.map(({ path }) => path),
        link: { path: link.path, target: link.target },
        withheld,
        isGenerated,
      };
      yield { at: { path: first.path }, data, fix: isGenerated ? undefined : unsafe(link) };
    }
  }
}

function gapsAt(project: Project, agent: AgentModel, source: SkillFolder): Gap[] {
  // Gemini CLI looks only in the directory in which it starts.
  const below = project.startDirs.filter((start) => start !== source.home && isWithin(start, source.home));
  const starts = looksAt(agent, source) ? below : [source.home];
  return starts.flatMap((start) => gapAt(project, agent, source, start) ?? []);
}

function gapAt(project: Project, agent: AgentModel, source: SkillFolder, start: string): Gap | undefined {
  const { snapshot } = project;
  const folders = (agent.skills?.folders ?? []).map((name) => childOf(start, name));
  const linking = skillFoldersOf(project).find((own) => folders.includes(own.path) && linksInto(project, own, source));
  const common = childOf(start, COMMON_SKILLS);
  const folder = linking?.path ?? (folders.includes(common) && !agent.skills?.heedsManual ? common : folders[0]);
  if (!folder || !(linking || project.isNamed(agent.id))) return undefined;
  // A link that dangles, or that was checked out as text, has a rule of its own.
  if (folders.some((own) => snapshot.entry(own) && snapshot.resolve(own).kind !== "directory")) return undefined;

  const seen = project.inventory(agent.id, start).items.filter(({ kind }) => kind === "skill");
  const stems = new Set([
    ...folders.flatMap((own) => snapshot.namesIn(own)),
    ...seen.flatMap(({ name, via, path }) => [name, folderNameOf({ seenAs: via ?? path })]),
  ]);
  const paths = new Set(seen.map(({ path }) => path));
  const lacking = source.skills.filter((skill) => !stems.has(folderNameOf(skill)) && !paths.has(skill.path));
  // A link back to the agent's own folder does not show that it has been given any of the other folder's skills.
  const isLent = (skill: OpenedFile): boolean => folders.some((own) => isWithin(skill.path, own));
  const hasNone = source.skills.every((skill) => lacking.includes(skill) || isLent(skill));
  const linkedFrom = new Set(linking?.skills.map(({ path }) => parentOf(parentOf(path))));
  const isWanted = ({ path, seenAs }: OpenedFile): boolean => {
    if (snapshot.isIgnored(path) || snapshot.isIgnored(childOf(folder, folderNameOf({ seenAs })))) return false;
    // The team links the skills beside this one.
    if (linkedFrom.has(parentOf(parentOf(path)))) return true;
    // A named agent that has some of them may be meant to lack the rest, but hardly one that has just been added.
    const isNew = project.diff?.paths.get(path) === "added";
    return project.isNamed(agent.id) && (linking !== undefined || hasNone || isNew);
  };

  const missed: OpenedFile[] = [];
  const withheld: OpenedFile[] = [];
  for (const skill of lacking.filter(isWanted)) {
    const item = offerOf(project, source, skill);
    if (item) (item.isManual && !agent.skills?.heedsManual ? withheld : missed).push(skill);
  }
  return missed.length ? { source, folder, missed, withheld } : undefined;
}

/** Whether a skill in one folder is a link to a skill in the other. */
function linksInto({ snapshot }: Project, own: SkillFolder, other: SkillFolder): boolean {
  const isLink = ({ seenAs }: OpenedFile): boolean =>
    [seenAs, parentOf(seenAs)].some((path) => snapshot.linkTarget(path) !== undefined);
  return own.skills.some((skill) => isLink(skill) && other.skills.some(({ path }) => path === skill.path));
}

/** The skill as an agent that looks there has it. One that no agent loads is not worth a link. */
function offerOf(project: Project, source: SkillFolder, { path }: OpenedFile): Item | undefined {
  for (const agent of project.knownAgents.filter((known) => looksAt(known, source))) {
    const item = project
      .inventory(agent.id, source.home)
      .arrivals("skill")
      .find((found) => found.path === path);
    if (item) return item;
  }
  return undefined;
}
