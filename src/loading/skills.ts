// Skills as the agents that follow the Agent Skills format load them: each is called by the `name` in its frontmatter.

import type { Descriptor } from "../model/descriptor.ts";
import type { Item } from "../model/item.ts";
import type { Fact } from "../model/losses/index.ts";
import type { SkillFlaw } from "../model/losses/skills.ts";
import type { Launch, Loader, Project } from "../model/project.ts";
import type { Reason } from "../model/reason.ts";
import { cached, oncePer } from "../snapshot/memo.ts";
import { childOf, firstOfEachPath, nameOf, parentOf, ROOT } from "../snapshot/paths.ts";
import type { Snapshot } from "../snapshot/snapshot.ts";
import { misplacedFacts, misplacedItem } from "./misplaced.ts";
import { cutText, type Header, ignoredGuard, MANUAL_KEY, switchOf } from "./skill-fields.ts";
import {
  misplacedSkillsIn,
  type SkillFile,
  type SkillSearch,
  skillFilesIn,
  skillsInMisnamed,
} from "./skill-folders.ts";
import { flawFacts, fullListings, linksAsText, obstacleFact, type SkillFlaws, targetAsText } from "./skill-losses.ts";
import { directoriesHolding } from "./walk.ts";

export interface FoundSkill extends SkillFile {
  readonly kind: "skill" | "command";
  /** The name of its folder, or of a command's file. */
  readonly stem: string;
}

/** What an agent makes of one file. */
export interface SkillReading {
  readonly header: Header;
  readonly name: string;
  readonly description: string;
  /** Its author has kept it from the model in a way that is this agent's own. */
  readonly isWithheld?: boolean;
  /** If its effect is "dropped", the skill does not load. */
  readonly flaw?: SkillFlaw;
}

export interface SkillDialect {
  readonly search: SkillSearch;
  /** A folder whose Markdown files are skills too. */
  readonly commands?: string;
  readonly skipsLinkedFiles?: boolean;
  /** Of two with one name, both are listed, or the first is, or either may be. */
  readonly twins: "both" | "first" | "either";
  /** How many characters the list may have. From the skill that would pass it on, only names are sent. */
  readonly budget?: number;
  /** Too little is known of it for a finding. */
  readonly isUnjudged?: boolean;
  /** The directories in which it looks, the one that wins a name first. */
  homes(snapshot: Snapshot, start: string): string[];
  /** Undefined if it cannot decode the file. */
  read(skill: FoundSkill, snapshot: Snapshot): SkillReading | undefined;
  /** The entry in the model's list. */
  line(name: string, description: string, path: string): string;
}

export function skillLoader({ id, skills: facts }: Descriptor, dialect: SkillDialect): Partial<Loader> {
  const { folders = [], heedsManual = false, evidence } = facts ?? {};
  const foldersIn = (home: string): string[] => folders.map((folder) => childOf(home, folder));

  const foundIn = (snapshot: Snapshot, home: string): FoundSkill[] => [
    ...foldersIn(home)
      .flatMap((folder) => skillFilesIn(snapshot, folder, dialect.search))
      .map((file) => ({ ...file, kind: "skill", stem: nameOf(parentOf(file.seenAs)) }) as const),
    ...(dialect.commands ? commandsIn(snapshot, childOf(home, dialect.commands)) : []),
  ];
  const isUnfollowed = (snapshot: Snapshot, { seenAs }: FoundSkill): boolean =>
    dialect.skipsLinkedFiles === true &&
    snapshot.linkTarget(childOf(snapshot.resolve(parentOf(seenAs)).path, nameOf(seenAs))) !== undefined;
  // A file that is loaded and linted is read once.
  const readingOf = (snapshot: Snapshot, skill: FoundSkill): SkillReading | undefined =>
    cached(
      snapshot.memo(dialect, () => new Map<string, SkillReading | undefined>()),
      skill.seenAs,
      () => dialect.read(skill, snapshot),
    );

  const misplacedIn = (snapshot: Snapshot, home: string) =>
    // Such a finding blocks a commit, so it needs a recording.
    evidence === "observed"
      ? foldersIn(home).flatMap((folder) => [
          ...misplacedSkillsIn(snapshot, folder, dialect.search),
          ...skillsInMisnamed(snapshot, folder, foldersIn(home)),
        ])
      : [];

  function items(snapshot: Snapshot, { start, arrivalsOnly }: Launch): Item[] {
    const homes = dialect.homes(snapshot, start);
    const found = homes.flatMap((home) => foundIn(snapshot, home));
    const winners = new Map<string, FoundSkill>();
    const followed = firstOfEachPath(found.filter((skill) => !isUnfollowed(snapshot, skill)));
    const all = followed.map((skill): Item => {
      const reading = readingOf(snapshot, skill);
      if (!reading || isDropped(reading)) return skippedSkill(skill, skill.stem, reasonFor(reading?.flaw));
      const { name, description, header } = reading;
      const winner = dialect.twins === "both" ? skill : cached(winners, name, () => skill);
      if (winner !== skill) return skippedSkill(skill, name, { cause: "name-taken", by: winner.seenAs });
      const isManual = switchOf(header.values[MANUAL_KEY]) === true;
      const item = { ...arrivingSkill(skill, name), isManual };
      return reading.isWithheld || (isManual && heedsManual)
        ? { ...item, reason: { cause: "people-only" } }
        : { ...item, description, text: dialect.line(name, description, skill.seenAs) };
    });
    const listed = dialect.budget === undefined ? all : withinBudget(all, dialect.budget);
    if (arrivalsOnly) return listed;
    const unfollowed = found.filter(
      (skill) => isUnfollowed(snapshot, skill) && !followed.some(({ path }) => path === skill.path),
    );
    return [
      ...listed,
      ...unfollowed.map((skill) => skippedSkill(skill, skill.stem, { cause: "linked-file" })),
      ...homes.flatMap((home) => misplacedIn(snapshot, home)).map((file) => misplacedItem(file, "skill")),
    ];
  }

  const homesOf = oncePer(({ snapshot, isPayload }: Project): string[] => {
    const holders = directoriesHolding(
      snapshot,
      folders.map((folder) => `${folder}/`),
    );
    return [...new Set([ROOT, ...holders])].filter((home) => !isPayload(childOf(home, folders[0] ?? "")));
  });
  const skillsByHome = oncePer((project: Project): FoundSkill[][] =>
    homesOf(project).map((home) => foundIn(project.snapshot, home).filter(({ seenAs }) => !project.isPayload(seenAs))),
  );
  const definitions = oncePer((project: Project): FoundSkill[] =>
    firstOfEachPath(
      skillsByHome(project)
        .flat()
        .filter((skill) => !isUnfollowed(project.snapshot, skill)),
    ),
  );
  const flawsOf = oncePer(
    (project: Project): SkillFlaws =>
      flawFacts(definitions(project), (skill) => {
        const reading =
          skill.content.isText && !targetAsText(project.snapshot, skill.path)
            ? readingOf(project.snapshot, skill)
            : undefined;
        if (!reading) return [];
        const own = reading.flaw ? [reading.flaw] : [];
        return !isDropped(reading)
          ? [...own, ...cutText(reading.header, "description"), ...(heedsManual ? ignoredGuard(reading.header) : [])]
          : own;
      }),
  );

  function* obstacles(project: Project): Generator<Fact<"skill-obstacle">> {
    const { snapshot } = project;
    const read = new Set(definitions(project).map(({ path }) => path));
    for (const skills of skillsByHome(project)) {
      // The same name in two of its folders is a copy for another agent.
      const firsts = new Map<string, FoundSkill>();
      for (const skill of skills) {
        const reading = readingOf(snapshot, skill);
        const folder = folders.find((name) => skill.seenAs.includes(`${name}/`));
        if (!read.has(skill.path)) yield obstacleFact(skill, { kind: "linked-file" }, { path: skill.seenAs });
        else if (dialect.twins !== "both" && reading && !isDropped(reading)) {
          const first = cached(firsts, `${folder}\0${reading.name}`, () => skill);
          const twin = {
            kind: "twin",
            name: reading.name,
            other: first.path,
            isRandom: dialect.twins === "either",
          } as const;
          if (!first.content.equals(skill.content)) yield obstacleFact(skill, twin);
        }
        const hidden =
          dialect.search.entersSkills || !skill.seenAs.endsWith(`${folder}/SKILL.md`)
            ? []
            : skillFilesIn(snapshot, parentOf(skill.seenAs), { ...dialect.search, takesTop: false });
        if (hidden.length)
          yield obstacleFact(skill, { kind: "hides-others", folder: parentOf(skill.seenAs), count: hidden.length });
      }
    }
  }

  return {
    skills: items,
    definitions,
    losses: dialect.isUnjudged
      ? {}
      : {
          "link-as-text": (project) => linksAsText(project, homesOf(project).flatMap(foldersIn)),
          "listing-full": (project) => (dialect.budget ? fullListings(project, id) : []),
          misplaced: (project) =>
            misplacedFacts(
              project,
              homesOf(project).flatMap((home) => misplacedIn(project.snapshot, home)),
            ),
          "skill-header": (project) => flawsOf(project).headers,
          "skill-field": (project) => flawsOf(project).fields,
          "skill-obstacle": (project) => [...obstacles(project)],
        },
  };
}

function isDropped({ flaw }: SkillReading): boolean {
  return flaw?.effect === "dropped";
}

function commandsIn(snapshot: Snapshot, folder: string): FoundSkill[] {
  return snapshot.namesIn(folder).flatMap((name) => {
    const file = name.endsWith(".md") ? snapshot.read(`${folder}/${name}`) : undefined;
    return file ? [{ ...file, kind: "command", seenAs: `${folder}/${name}`, stem: name.slice(0, -".md".length) }] : [];
  });
}

/** The list is in the order of the names. */
function withinBudget(items: readonly Item[], budget: number): Item[] {
  let room = budget;
  return items
    .toSorted((a, b) => (a.name < b.name ? -1 : 1))
    .map((item) => {
      room -= item.text.length;
      return room < 0 && item.text
        ? { ...item, description: null, text: `${item.name}, `, reason: { cause: "name-only" } }
        : item;
    });
}

function reasonFor(flaw: SkillFlaw | undefined): Reason {
  if (!flaw) return { cause: "garbled" };
  const { problem } = flaw;
  if (problem.kind === "frontmatter") return { cause: "frontmatter", fault: problem.fault };
  const isOfName = ["no-name", "name-form", "long-name"].includes(problem.kind);
  return { cause: "bad-field", key: "key" in problem ? problem.key : isOfName ? "name" : "description" };
}

/** It loads, but the model is not told of it yet. */
export function arrivingSkill({ kind, path, seenAs, content }: Omit<FoundSkill, "stem">, name: string): Item {
  return {
    kind,
    name,
    path,
    via: seenAs === path ? undefined : seenAs,
    status: "loaded",
    text: "",
    bytes: content.size,
  };
}

export function skippedSkill({ kind, seenAs }: Omit<FoundSkill, "stem">, name: string, reason: Reason): Item {
  return { kind, name, path: seenAs, status: "skipped", reason, text: "" };
}

/** The entry that Gemini CLI, OpenCode and Copilot send. */
export function xmlEntry(name: string, description: string, location: string): string {
  return `<skill>\n  <name>${name}</name>\n  <description>${description}</description>\n  <location>${location}</location>\n</skill>\n`;
}
