// The parts of an agent's loader that are about skills, commands and subagents, made from its descriptor and its tables.

import { firstOfEach, oncePer } from "../../collections.ts";
import type { Descriptor } from "../../model/descriptor.ts";
import type { Grant } from "../../model/item.ts";
import type { FoundLoss } from "../../model/losses/index.ts";
import type { FieldTable, Launch, Loader, Project } from "../../model/project.ts";
import { firstOfEachPath, ROOT } from "../../snapshot/paths.ts";
import type { Snapshot } from "../../snapshot/snapshot.ts";
import { withPart } from "../define-agent.ts";
import { lossesOfMisplaced, type Misplaced, misplacedItem } from "../misplaced.ts";
import { typesOf } from "./check-values.ts";
import { type Definition, type DefinitionLoss, fieldLossOf } from "./definition.ts";
import { extensionOf, foldersIn, homesFrom, homesWith, skillsIn, skillTableOf, subagentsIn } from "./find.ts";
import { skillItems, skippedItem, subagentItems } from "./items.ts";
import { misplacedSkillsIn, skillsInMisnamed } from "./misplaced-skills.ts";
import { misplacedSubagents } from "./misplaced-subagents.ts";
import { hiddenSkills, linksAsText, ownLosses, subagentTwins, targetAsText, unusableSkill } from "./neighbours.ts";
import { misplacedPublishedSkills, publishedSkills } from "./published.ts";
import type { FieldRules, SkillTable, SubagentTable } from "./table.ts";

/** What a table cannot say of an agent that has plugins, settings or tools of its own. */
export interface LoaderExtras {
  /** By default, the definitions in the folders that the descriptor names. */
  readonly survey?: Surveyor;
  /** The subagents of the plugins that one launch is given. */
  launched?(snapshot: Snapshot, launch: Launch): Definition[];
  /** Further losses among the definitions of one directory or plugin. Only a lint asks for them. */
  check?(neighbours: readonly Definition[], project: Project): Iterable<DefinitionLoss>;
  grantOf?(snapshot: Snapshot, subagent: Definition, start: string): Grant;
  /** The agent's own loader looks for misplaced files. */
  readonly findsMisplaced?: boolean;
}

/** An agent's definitions of one kind in a whole project, payload aside. */
export interface DefinitionSurvey {
  readonly homes: readonly string[];
  /** The groups within which names must be unique: one for each directory, and then one for each plugin. */
  readonly groups: readonly (readonly Definition[])[];
}

type Surveyor = (project: Project) => DefinitionSurvey;
/** The definitions of each plugin in the repository. */
type PluginFinder = (project: Project) => Definition[][];

export function skillSurveyor(descriptor: Descriptor, table: SkillTable, inPlugins?: PluginFinder): Surveyor {
  return oncePer((project: Project) => {
    const find = (home: string): Definition[] => skillsIn(project.snapshot, descriptor, table, home);
    return surveyOf(project, skillFoldersOf(descriptor), find, inPlugins?.(project));
  });
}

export function subagentSurveyor(descriptor: Descriptor, table: SubagentTable, inPlugins?: PluginFinder): Surveyor {
  return oncePer((project: Project) => {
    const find = (home: string): Definition[] => subagentsIn(project.snapshot, descriptor, table, home);
    return surveyOf(project, subagentFoldersOf(descriptor), find, inPlugins?.(project));
  });
}

function surveyOf(
  { snapshot, isPayload }: Project,
  folders: readonly string[],
  find: (home: string) => Definition[],
  inPlugins: Definition[][] = [],
): DefinitionSurvey {
  const homes = homesWith(snapshot, folders).filter((home) => !foldersIn(home, folders).every(isPayload));
  const groups = [...homes.map(find), ...inPlugins].map((group) => group.filter(({ seenAs }) => !isPayload(seenAs)));
  return { homes, groups };
}

function skillFoldersOf({ skills, commands }: Descriptor): string[] {
  return [...(skills?.folders ?? []), ...(commands?.folders ?? [])];
}

export function subagentFoldersOf({ subagents }: Descriptor): string[] {
  return [...(subagents?.folders ?? []), ...(subagents?.borrowed ?? [])];
}

export function skillLoader(descriptor: Descriptor, table: SkillTable, extras: LoaderExtras = {}): Partial<Loader> {
  const find = (snapshot: Snapshot, home: string): Definition[] => skillsIn(snapshot, descriptor, table, home);
  const { survey = skillSurveyor(descriptor, table) } = extras;
  const misplacedIn = (snapshot: Snapshot, home: string): Misplaced[] => {
    // Such a finding blocks a commit, so it needs a recording.
    if (descriptor.skills?.evidence !== "observed" || extras.findsMisplaced) return [];
    const found = new Set(find(snapshot, home).map(({ path }) => path));
    return foldersIn(home, descriptor.skills.folders)
      .flatMap((folder) => [
        ...misplacedSkillsIn(snapshot, folder, table.search),
        ...skillsInMisnamed(snapshot, folder),
      ])
      .filter(({ path }) => !found.has(snapshot.resolve(path).path));
  };
  const publishedGroups = oncePer((project: Project) => publishedSkills(project, descriptor, table));
  const loader: Partial<Loader> = {
    ...skillChecks((project) => survey(project).groups, table, extras),
    published: skillChecks(publishedGroups, table, extras),
    skills(snapshot, { start, arrivalsOnly }) {
      const homes = homesFrom(snapshot, table, start);
      const seen = homes.flatMap((home) => find(snapshot, home));
      const omits = seen.length > 0 && (table.omitsDescriptions?.(snapshot, start) ?? false);
      const misplaced = arrivalsOnly ? [] : homes.flatMap((home) => misplacedIn(snapshot, home));
      const items = skillItems(seen, table, descriptor.skills?.heedsManual ?? false, omits);
      return [...items, ...misplaced.map((file) => misplacedItem(file, "skill"))];
    },
    homes: (project) => homesInUse(survey(project)),
    skillFields: offersOf(skillTableOf(descriptor, table).fields),
  };
  if (table.isUnjudged) return loader;
  return withPart(loader, {
    published: {
      losses: {
        misplaced: (project) => lossesOfMisplaced(project, misplacedPublishedSkills(project, descriptor, table)),
      },
    },
    losses: {
      "too-large": (project) =>
        openedAmong(survey(project).groups.flat()).flatMap(({ path, skipped }) =>
          skipped?.cause === "too-large" ? [{ at: { path }, data: { limit: skipped.limit } }] : [],
        ),
      "listing-full": (project) => (table.budget ? fullListings(project, descriptor) : []),
      "link-as-text": (project) =>
        linksAsText(
          project,
          survey(project).homes.flatMap((home) => foldersIn(home, skillFoldersOf(descriptor))),
        ),
      misplaced: (project) =>
        lossesOfMisplaced(
          project,
          survey(project).homes.flatMap((home) => misplacedIn(project.snapshot, home)),
        ),
    },
  });
}

/** What is checked alike in the skills that an agent finds in its folders, and in those that the repository publishes. */
function skillChecks(
  groupsOf: (project: Project) => DefinitionSurvey["groups"],
  table: SkillTable,
  { check }: LoaderExtras,
): Partial<Loader> {
  const definitions = (project: Project): Definition[] => openedAmong(groupsOf(project).flat());
  if (table.isUnjudged) return { definitions };
  function* lossesIn(project: Project): Generator<DefinitionLoss> {
    const { snapshot } = project;
    const followed = new Set(definitions(project).map(({ path }) => path));
    for (const group of groupsOf(project)) {
      for (const link of group.filter(({ path }) => !followed.has(path)))
        yield unusableSkill(link, { kind: "linked-file" }, { path: link.seenAs });
      const opened = openedAmong(group);
      // The mistake in a garbled file is its encoding, and in a link that git checked out as text it is the checkout.
      yield* ownLosses(opened.filter(({ path, content }) => content.isText && !targetAsText(snapshot, path)));
      yield* hiddenSkills(snapshot, opened, table);
      yield* check?.(opened, project) ?? [];
    }
  }
  return {
    definitions,
    lossesByPrefix: { skill: oncePer((project: Project) => onceEach([...lossesIn(project)])) },
    losses: { unchecked: (project) => uncheckedAmong(definitions(project)) },
  };
}

export function subagentLoader(
  descriptor: Descriptor,
  table: SubagentTable,
  extras: LoaderExtras = {},
): Partial<Loader> {
  const find = (snapshot: Snapshot, home: string): Definition[] => subagentsIn(snapshot, descriptor, table, home);
  const { survey = subagentSurveyor(descriptor, table) } = extras;
  const misplacedOf = (snapshot: Snapshot): Misplaced[] => {
    const [first, ...rest] = descriptor.subagents?.folders ?? [];
    if (first === undefined || extras.findsMisplaced) return [];
    const layout = { own: [first, ...rest], extension: extensionOf(table), isShallow: table.isShallow } as const;
    return misplacedSubagents(snapshot, layout, homesWith(snapshot, subagentFoldersOf(descriptor)));
  };
  return {
    subagents(snapshot, launch) {
      const { start } = launch;
      const stopper = stopperAt(snapshot, descriptor, table, start);
      const stopped = stopper && ({ cause: "stops-agent", config: stopper.seenAs } as const);
      const seen = [
        ...subagentsFrom(snapshot, descriptor, table, start),
        ...(extras.launched?.(snapshot, launch) ?? []),
      ];
      const items = subagentItems(
        stopped ? seen.map((subagent) => ({ ...subagent, skipped: subagent.skipped ?? stopped })) : seen,
        (subagent) =>
          extras.grantOf?.(snapshot, subagent, start) ?? { starts: true, tools: subagent.tools ?? "all", unasked: [] },
      );
      if (launch.arrivalsOnly) return items;
      const looked = homesFrom(snapshot, table, start);
      const elsewhere = homesWith(snapshot, subagentFoldersOf(descriptor))
        .flatMap((home) => (looked.includes(home) ? [] : find(snapshot, home)))
        .map((subagent) => skippedItem(subagent, { cause: "other-start", directory: subagent.home }));
      return [...items, ...elsewhere, ...misplacedOf(snapshot).map((file) => misplacedItem(file, "subagent"))];
    },
    definitions: (project) => survey(project).groups.flat(),
    homes: (project) => homesInUse(survey(project)),
    subagentFields: offersOf(table.fields),
    lossesByPrefix: {
      subagent: oncePer((project: Project) =>
        onceEach(
          survey(project).groups.flatMap((group) => [
            ...ownLosses(group),
            ...subagentTwins(group),
            ...(extras.check?.(group, project) ?? []),
          ]),
        ),
      ),
    },
    losses: {
      unchecked: (project) => uncheckedAmong(survey(project).groups.flat()),
      misplaced: (project) => lossesOfMisplaced(project, misplacedOf(project.snapshot)),
    },
  };
}

function subagentsFrom(snapshot: Snapshot, descriptor: Descriptor, table: SubagentTable, start: string): Definition[] {
  const homes = homesWith(snapshot, subagentFoldersOf(descriptor));
  const looked = homes.length ? homesFrom(snapshot, table, start).filter((home) => homes.includes(home)) : [];
  const seen = looked.flatMap((home) => subagentsIn(snapshot, descriptor, table, home));
  // A file that two directories link to is one subagent.
  return firstOfEach(seen, ({ path, name }) => `${path}\0${name}`);
}

/** The first subagent on the way to `start` that keeps the agent itself from starting. */
export function stopperAt(
  snapshot: Snapshot,
  descriptor: Descriptor,
  table: SubagentTable,
  start: string,
): Definition | undefined {
  return subagentsFrom(snapshot, descriptor, table, start).find(({ losses }) =>
    losses.some((loss) => fieldLossOf(loss)?.consequence === "stops-agent"),
  );
}

/** For each start directory, the skills that are sent as a bare name because the list is over its budget. */
export function fullListings(project: Project, { id }: Descriptor, setting?: string): FoundLoss<"listing-full">[] {
  return project.startDirs.flatMap((start) => {
    const items = project.inventory(id, start).arrivals("skill", "command");
    const bare = items.filter(({ reason }) => reason?.cause === "name-only" && !reason.setting);
    const listed = items.filter(({ description }) => description !== undefined).map(({ path }) => path);
    const names = bare.map(({ name }) => name);
    return bare.slice(0, 1).map(({ path }) => ({ at: { path }, data: { names, listed, setting } }));
  });
}

/** Each file once, but none that stands behind a link which the agent does not follow. */
function openedAmong(skills: readonly Definition[]): Definition[] {
  return firstOfEachPath(skills.filter(({ skipped }) => skipped?.cause !== "linked-file"));
}

function homesInUse({ homes, groups }: DefinitionSurvey): string[] {
  return homes.filter((home, index) => home !== ROOT && groups[index]?.length);
}

function uncheckedAmong(definitions: readonly Definition[]): FoundLoss<"unchecked">[] {
  return definitions.flatMap(({ path, header }) =>
    header.state === "unchecked" ? [{ at: { path }, data: { part: "fields" } }] : [],
  );
}

/** A file that an agent finds in two ways, as through a link, has each mistake once. */
function onceEach(losses: readonly DefinitionLoss[]): DefinitionLoss[] {
  const keyOf = (loss: DefinitionLoss): string =>
    JSON.stringify([loss.cause, loss.at.path, loss.at.span?.start, fieldLossOf(loss)?.mistake ?? loss.data]);
  return firstOfEach(losses, keyOf);
}

/** What an editor offers: each key, with the words that its value may hold. */
function offersOf(fields: FieldRules): FieldTable {
  return Object.fromEntries(
    Object.entries(fields).map(([key, rule]) => {
      const isSwitch = ["boolean", "switch"].includes(typesOf(rule)[0] ?? "");
      return [key, rule.offers ?? rule.oneOf ?? (isSwitch ? ["true", "false"] : [])];
    }),
  );
}
