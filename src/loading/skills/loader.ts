// The part of an agent's loader that is about skills, made from its dialect.
import type { Descriptor } from "../../model/descriptor.ts";
import type { Fact } from "../../model/losses/index.ts";
import type { SkillFlaw } from "../../model/losses/skills.ts";
import type { Loader, Project } from "../../model/project.ts";
import { cached, once, oncePer } from "../../snapshot/memo.ts";
import { firstOfEachPath, parentOf, ROOT } from "../../snapshot/paths.ts";
import type { Snapshot } from "../../snapshot/snapshot.ts";
import { skillFilesIn } from "../definitions/skill-files.ts";
import { misplacedFacts, misplacedItem } from "../misplaced.ts";
import { directoriesHolding } from "../walk.ts";
import { cutText, ignoredGuard } from "./fields.ts";
import { itemsIn } from "./items.ts";
import { flawFacts, fullListings, linksAsText, obstacleFact, type SkillFlaws, targetAsText } from "./losses.ts";
import { type FoundSkill, isDropped, type SkillDialect, SkillReader } from "./reader.ts";

export function skillLoader(descriptor: Descriptor, dialect: SkillDialect): Partial<Loader> {
  const readerOf = (snapshot: Snapshot): SkillReader =>
    snapshot.memo(dialect, () => new SkillReader(snapshot, descriptor, dialect));
  const surveyOf = oncePer((project: Project) => surveySkills(project, readerOf(project.snapshot)));
  const losses: Loader["losses"] = {
    "skill-header": (project) => surveyOf(project).flaws().headers,
    "skill-field": (project) => surveyOf(project).flaws().fields,
    "skill-obstacle": (project) => obstacles(project.snapshot, surveyOf(project)),
    "listing-full": (project) => (dialect.budget ? fullListings(project, descriptor.id) : []),
    unchecked: (project) => {
      const { opened, reader } = surveyOf(project);
      return opened
        .filter((skill) => reader.read(skill)?.header.state === "unchecked")
        .map(({ path }) => ({ at: { path }, data: { part: "fields" } }));
    },
    "link-as-text": (project) => {
      const { homes, reader } = surveyOf(project);
      return linksAsText(
        project,
        homes.flatMap((home) => reader.foldersIn(home)),
      );
    },
    misplaced: (project) => {
      const { homes, reader } = surveyOf(project);
      return misplacedFacts(
        project,
        homes.flatMap((home) => reader.misplacedIn(home)),
      );
    },
  };
  return {
    skills(snapshot, { start, arrivalsOnly }) {
      const [reader, homes] = [readerOf(snapshot), dialect.homes(snapshot, start)];
      const misplaced = arrivalsOnly ? [] : homes.flatMap((home) => reader.misplacedIn(home));
      return [...itemsIn(reader, homes), ...misplaced.map((file) => misplacedItem(file, "skill"))];
    },
    definitions: (project) => surveyOf(project).opened,
    homes: (project) => surveyOf(project).homes.filter((home) => home !== ROOT),
    losses: dialect.isUnjudged ? {} : losses,
  };
}

/** An agent's skills in the whole project, payload aside. */
interface SkillSurvey {
  readonly reader: SkillReader;
  readonly homes: readonly string[];
  readonly found: readonly FoundSkill[];
  /** Each file that the agent opens, once. */
  readonly opened: readonly FoundSkill[];
  flaws(): SkillFlaws;
}

function surveySkills({ snapshot, isPayload }: Project, reader: SkillReader): SkillSurvey {
  const names = reader.foldersIn(ROOT).map((folder) => `${folder}/`);
  const homes = [...new Set([ROOT, ...directoriesHolding(snapshot, names)])].filter(
    (home) => !reader.foldersIn(home).every(isPayload),
  );
  const found = homes.flatMap((home) => reader.foundIn(home)).filter(({ seenAs }) => !isPayload(seenAs));
  const opened = firstOfEachPath(found.filter((skill) => reader.follows(skill)));
  // Other rules speak for a file that is garbled, or is a link that was checked out as text.
  const isJudged = ({ path, content }: FoundSkill): boolean => content.isText && !targetAsText(snapshot, path);
  const flaws = once(() => flawFacts(opened.filter(isJudged), (skill) => flawsOf(reader, skill)));
  return { reader, homes, found, opened, flaws };
}

function flawsOf(reader: SkillReader, skill: FoundSkill): SkillFlaw[] {
  const reading = reader.read(skill);
  const own = reading?.flaw ? [reading.flaw] : [];
  if (!reading || isDropped(reading)) return own;
  const guard = reader.descriptor.skills?.heedsManual ? ignoredGuard(reading.header) : [];
  return [...own, ...cutText(reading.header, "description"), ...guard];
}

function* obstacles(snapshot: Snapshot, { reader, found, opened }: SkillSurvey): Generator<Fact<"skill-obstacle">> {
  const paths = new Set(opened.map(({ path }) => path));
  for (const skill of found.filter(({ path }) => !paths.has(path))) {
    yield obstacleFact(skill, { kind: "linked-file" }, { path: skill.seenAs });
  }
  const { search, twins } = reader.dialect;
  const atTop = opened.filter(({ kind, seenAs, folder }) => kind === "skill" && parentOf(seenAs) === folder);
  for (const skill of search.entersSkills ? [] : atTop) {
    const count = skillFilesIn(snapshot, skill.folder, { ...search, takesTop: false }).length;
    if (count > 0) yield obstacleFact(skill, { kind: "hides-others", folder: skill.folder, count });
  }
  // The same name in another of its folders is a copy for another agent.
  const firsts = new Map<string, FoundSkill>();
  for (const skill of twins === "both" ? [] : opened) {
    const reading = reader.read(skill);
    if (!reading || isDropped(reading)) continue;
    const { name } = reading;
    const first = cached(firsts, `${skill.folder}\0${name}`, () => skill);
    if (!first.content.equals(skill.content))
      yield obstacleFact(skill, { kind: "twin", name, other: first.path, isRandom: twins === "either" });
  }
}
