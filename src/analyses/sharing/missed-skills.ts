// The skills that an agent misses, and the links that would bring them.

import { SKILL_MD } from "../../loading/definitions/skill-files.ts";
import { generatorIn } from "../../loading/generated.ts";
import { newLink } from "../../loading/guides/bridges.ts";
import type { Opened } from "../../loading/opened.ts";
import type { Item } from "../../model/item.ts";
import type { Fact } from "../../model/losses/index.ts";
import type { AgentModel, Project } from "../../model/project.ts";
import { childOf, isWithin, nameOf, parentOf } from "../../snapshot/paths.ts";
import { folderNameOf, looksAt, type Shelf, shelvesOf } from "./skill-folders.ts";

/** Most agents read it, so one link there serves them all. */
const COMMON_FOLDER = ".agents/skills";

/** What an agent lacks of a shelf that it does not see. */
interface Gap {
  readonly shelf: Shelf;
  /** The agent's folder in which to link them. */
  readonly folder: string;
  readonly missed: readonly Opened[];
  /** They are for people only, and this agent would run them. */
  readonly withheld: readonly Opened[];
}

export function* missedSkills(project: Project, agent: AgentModel): Generator<Fact<"skills-not-shared">> {
  const { snapshot } = project;
  const gaps = shelvesOf(project).flatMap((shelf) => gapsAt(project, agent, shelf));
  const isGenerated = generatorIn(snapshot) !== undefined;
  const linked = new Set<string>();
  for (const gap of gaps) {
    const { shelf, folder, missed } = gap;
    const isWhole =
      missed.length === shelf.skills.length &&
      snapshot.resolve(folder).kind === "missing" &&
      !gaps.some((other) => other !== gap && other.folder === folder) &&
      // Codex follows a linked folder, but skips a linked SKILL.md.
      missed.every(({ seenAs, path }) => snapshot.resolve(parentOf(seenAs)).path === parentOf(path));
    const withheld = gap.withheld.map(folderNameOf);
    for (const skills of isWhole || isGenerated ? [missed] : missed.map((skill) => [skill])) {
      const first = skills[0] as Opened;
      const link = isWhole
        ? newLink(folder, snapshot.resolve(shelf.path).path)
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
        link,
        withheld,
        isGenerated,
      };
      yield { at: { path: first.path }, data };
    }
  }
}

function gapsAt(project: Project, agent: AgentModel, shelf: Shelf): Gap[] {
  // Gemini CLI looks only in the directory in which it starts.
  const below = project.startDirs.filter((start) => start !== shelf.home && isWithin(start, shelf.home));
  const starts = looksAt(agent, shelf) ? below : [shelf.home];
  return starts.flatMap((start) => gapAt(project, agent, shelf, start) ?? []);
}

function gapAt(project: Project, agent: AgentModel, shelf: Shelf, start: string): Gap | undefined {
  const { snapshot } = project;
  const folders = (agent.skills?.folders ?? []).map((name) => childOf(start, name));
  const linking = shelvesOf(project).find((own) => folders.includes(own.path) && linksInto(project, own, shelf));
  const common = childOf(start, COMMON_FOLDER);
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
  const lacking = shelf.skills.filter((skill) => !stems.has(folderNameOf(skill)) && !paths.has(skill.path));
  // A link on the shelf to a skill that lives in the agent's own folder is not one of the shelf's that it has.
  const isLent = (skill: Opened): boolean => folders.some((own) => isWithin(skill.path, own));
  const hasNone = shelf.skills.every((skill) => lacking.includes(skill) || isLent(skill));
  // An agent that has some of them may be meant to lack the rest, unless the team links them or has just added one.
  const isWanted = (skill: Opened): boolean =>
    (linking !== undefined || hasNone || project.diff?.paths.get(skill.path) === "added") &&
    ![skill.path, childOf(folder, folderNameOf(skill))].some((path) => snapshot.isIgnored(path));

  const [missed, withheld]: [Opened[], Opened[]] = [[], []];
  for (const skill of lacking.filter(isWanted)) {
    const item = offerOf(project, shelf, skill);
    if (item) (item.isManual && !agent.skills?.heedsManual ? withheld : missed).push(skill);
  }
  return missed.length ? { shelf, folder, missed, withheld } : undefined;
}

/** Whether a skill on one shelf is a link to a skill on the other. */
function linksInto({ snapshot }: Project, own: Shelf, other: Shelf): boolean {
  const isLink = ({ seenAs }: Opened): boolean =>
    [seenAs, parentOf(seenAs)].some((path) => snapshot.linkTarget(path) !== undefined);
  return own.skills.some((skill) => isLink(skill) && other.skills.some(({ path }) => path === skill.path));
}

/** The skill as an agent that looks there has it. One that no agent loads is not worth a link. */
function offerOf(project: Project, shelf: Shelf, { path }: Opened): Item | undefined {
  for (const agent of project.knownAgents.filter((known) => looksAt(known, shelf))) {
    const item = project
      .inventory(agent.id, shelf.home)
      .arrivals("skill")
      .find((found) => found.path === path);
    if (item) return item;
  }
  return undefined;
}
