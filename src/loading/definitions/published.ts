// The skills and commands that a repository publishes: in an agent's plugins, or in a plain folder of skills.

import { oncePer } from "../../collections.ts";
import type { Descriptor } from "../../model/descriptor.ts";
import type { Loader, Project } from "../../model/project.ts";
import { pluginRootsOf } from "../../model/views.ts";
import { childOf, isWithin, nameOf, parentOf, ROOT } from "../../snapshot/paths.ts";
import { isSampleOrTest } from "../audience.ts";
import type { Misplaced } from "../misplaced.ts";
import type { OpenedFile } from "../opened.ts";
import type { Definition } from "./definition.ts";
import { commandsIn, definitionFile, skillTableOf } from "./find.ts";
import { misplacedSkillsIn } from "./misplaced-skills.ts";
import { readDefinition } from "./read.ts";
import { type SkillSearch, skillFilesIn } from "./skill-files.ts";
import type { SkillTable } from "./table.ts";

/** An installer copies one skill's folder at a time, so they may stand in groups, such as `skills/.curated`. */
const PLAIN_SEARCH: SkillSearch = { maxDepth: 2, entersDotFolders: true };

interface SkillFolder {
  readonly root: string;
  readonly folder: string;
  readonly files: readonly OpenedFile[];
}

/** `skills/` at the root or in `plugins/<name>`, where no manifest says which agents they are for. */
const plainFolders = oncePer((project: Project): SkillFolder[] => {
  const { snapshot, knownAgents, isPayload } = project;
  const roots = [ROOT, ...snapshot.namesIn("plugins").map((name) => `plugins/${name}`)];
  return roots.flatMap((root) => {
    const folder = childOf(root, "skills");
    const found = skillFilesIn(snapshot, folder, PLAIN_SEARCH).filter(
      // What is behind a link is judged where it stands.
      ({ path, seenAs }) => path === seenAs && !isPayload(path) && !isPutAway(path),
    );
    const plugins = found.length ? pluginRootsOf(project, knownAgents) : [];
    const files = found.filter(({ path }) => !plugins.some((plugin) => isWithin(path, plugin)));
    return files.length ? [{ root, folder, files }] : [];
  });
});

/** A skill to copy from, or one under a name with an underscore in front. */
function isPutAway(path: string): boolean {
  const own = parentOf(path);
  return nameOf(own) === "template" || own.includes("/_") || isSampleOrTest(parentOf(own));
}

function plainFoldersFor(project: Project, { id, skills }: Descriptor): SkillFolder[] {
  const isRecordedAndUsed = (): boolean => skills?.evidence === "observed" && project.isNamed(id);
  return skills?.isWidelyInstalled || isRecordedAndUsed() ? plainFolders(project) : [];
}

function pluginFolders(project: Project, { id }: Descriptor): ReturnType<NonNullable<Loader["skillFolders"]>> {
  return project.knownAgents.find((agent) => agent.id === id)?.loader.published?.skillFolders?.(project) ?? [];
}

/** Those that are installed together, and so compete for names. */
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
  // Each is installed alone, so one name in two groups is no clash.
  const plain = plainFoldersFor(project, descriptor).flatMap(({ root, folder, files }) =>
    files.map((file) => read(file, root, folder)),
  );
  return [...inPlugins, ...plain].map((group) => group.filter(({ seenAs }) => !isPayload(seenAs)));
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
    .filter(({ path }) => /^skills?\./i.test(nameOf(path)) && nameOf(path) !== "SKILL.md" && !isPutAway(path));
  return [...inPlugins, ...plain];
}
