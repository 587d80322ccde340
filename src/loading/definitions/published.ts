// The skills and commands that a repository publishes: in an agent's plugins, or in a plain folder of skills.

import { groupBy, oncePer } from "../../collections.ts";
import type { Descriptor } from "../../model/descriptor.ts";
import type { Loader, Project } from "../../model/project.ts";
import type { Fix } from "../../model/report.ts";
import { pluginRootsOf } from "../../model/views.ts";
import { childOf, isWithin, nameOf, parentOf, ROOT } from "../../snapshot/paths.ts";
import { isSampleOrTest } from "../audience.ts";
import type { Misplaced } from "../misplaced.ts";
import { type OpenedFile, openFile } from "../opened.ts";
import type { Definition } from "./definition.ts";
import { commandsIn, definitionFile, skillTableOf } from "./find.ts";
import { describesItself, misplacedSkillsIn } from "./misplaced-skills.ts";
import { readDefinition } from "./read.ts";
import { SKILL_MD, type SkillSearch, skillFilesIn } from "./skill-files.ts";
import type { SkillTable } from "./table.ts";

/** An installer copies one skill's folder at a time, so they may stand in groups, such as `skills/.curated`. */
const PLAIN_SEARCH: SkillSearch = { maxDepth: 2, entersDotFolders: true };

/** Stands for the folder in which a skill from the root is installed. */
const UNKNOWN_FOLDER = "skill-name";

interface SkillFolder {
  readonly root: string;
  readonly folder: string;
  readonly files: readonly OpenedFile[];
}

/** `skills/` at the root or in `plugins/<name>`, where no manifest says which agents they are for. */
const plainFolders = oncePer((project: Project): SkillFolder[] => {
  const { snapshot, isPayload } = project;
  const roots = [ROOT, ...snapshot.namesIn("plugins").map((name) => `plugins/${name}`)];
  return roots.flatMap((root) => {
    const folder = childOf(root, "skills");
    if (!snapshot.namesIn(folder).length || isInPlugin(project, folder)) return [];
    const files = skillFilesIn(snapshot, folder, PLAIN_SEARCH).filter(
      // What is behind a link is judged where it stands.
      ({ path, seenAs }) => path === seenAs && !isPayload(path) && !isPutAway(path) && !isInPlugin(project, path),
    );
    return [{ root, folder, files }];
  });
});

/** A repository that is one skill. With no sign of frontmatter, the file may be a page that is read by its address. */
const rootSkill = oncePer((project: Project): OpenedFile | undefined => {
  const file = openFile(project.snapshot, SKILL_MD);
  const isMeant = file?.path === SKILL_MD && /^\s*---/.test(file.content.text);
  return isMeant && !isInPlugin(project, SKILL_MD) ? file : undefined;
});

const pluginRoots = oncePer((project: Project) => pluginRootsOf(project, project.knownAgents));

function isInPlugin(project: Project, path: string): boolean {
  return pluginRoots(project).some((plugin) => isWithin(path, plugin));
}

/** A skill to copy from, or one under a name with an underscore in front. */
function isPutAway(path: string): boolean {
  const own = parentOf(path);
  return nameOf(own) === "template" || own.includes("/_") || isSampleOrTest(parentOf(own));
}

function installsPlainSkills(project: Project, { id, skills }: Descriptor): boolean {
  return Boolean(skills?.isWidelyInstalled || (skills?.evidence === "observed" && project.isNamed(id)));
}

function plainFoldersFor(project: Project, descriptor: Descriptor): SkillFolder[] {
  return installsPlainSkills(project, descriptor) ? plainFolders(project) : [];
}

function rootSkillFor(project: Project, descriptor: Descriptor, table: SkillTable): Definition[] {
  const file = installsPlainSkills(project, descriptor) ? rootSkill(project) : undefined;
  if (!file) return [];
  const placed = { ...definitionFile(file, "skill", ROOT, ROOT), stem: UNKNOWN_FOLDER };
  return readDefinition(project.snapshot, placed, skillTableOf(descriptor, table)).map((skill) => ({
    ...skill,
    losses: skill.losses.map((loss) => (writesFolderName(loss.fix) ? { ...loss, fix: undefined } : loss)),
  }));
}

function writesFolderName(fix: Fix | undefined): boolean {
  const edits = fix?.changes.flatMap((change) => (change.kind === "edit" ? change.edits : [])) ?? [];
  return edits.some(({ text }) => text.includes(UNKNOWN_FOLDER));
}

function pluginFolders(project: Project, { id }: Descriptor): ReturnType<NonNullable<Loader["skillFolders"]>> {
  return project.knownAgents.find((agent) => agent.id === id)?.loader.published?.skillFolders?.(project) ?? [];
}

/** The published skills, in groups that are installed together, and within which names can clash. */
export function publishedSkills(project: Project, descriptor: Descriptor, table: SkillTable): Definition[][] {
  const { snapshot, isPayload } = project;
  const read = (file: OpenedFile, root: string, folder: string): Definition[] =>
    readDefinition(snapshot, definitionFile(file, "skill", root, folder), skillTableOf(descriptor, table));
  const inPlugins = pluginFolders(project, descriptor).map(({ root, folders }) => [
    ...folders.flatMap((folder) =>
      skillFilesIn(snapshot, folder, table.search).flatMap((file) => read(file, root, folder)),
    ),
    ...(table.commands?.inPlugins ? commandsIn(snapshot, table, root, childOf(root, table.commands.inPlugins)) : []),
  ]);
  // Two groups may offer one skill in two forms, so only neighbours clash.
  const plain = plainFoldersFor(project, descriptor).flatMap(({ root, folder, files }) =>
    groupBy(files, ({ path }) => parentOf(parentOf(path))).map((group) =>
      group.flatMap((file) => read(file, root, folder)),
    ),
  );
  return [...inPlugins, ...plain, rootSkillFor(project, descriptor, table)].map((group) =>
    group.filter(({ seenAs }) => !isPayload(seenAs)),
  );
}

export function misplacedPublishedSkills(project: Project, descriptor: Descriptor, table: SkillTable): Misplaced[] {
  const { snapshot } = project;
  const inPlugins = pluginFolders(project, descriptor)
    .flatMap(({ folders }) => folders)
    .filter((folder) => !skillFilesIn(snapshot, folder, { maxDepth: 0, takesTop: true }).length)
    .flatMap((folder) => misplacedSkillsIn(snapshot, folder, table.search));
  // With no manifest, only a file that is all but named SKILL.md is surely meant as one.
  const plain = plainFoldersFor(project, descriptor)
    .flatMap(({ folder }) => misplacedSkillsIn(snapshot, folder, PLAIN_SEARCH))
    .filter(({ path }) => /^skills?\./i.test(nameOf(path)) && nameOf(path) !== "SKILL.md" && !isPutAway(path))
    .filter(({ path }) => describesItself(snapshot, path));
  return [...inPlugins, ...plain];
}
