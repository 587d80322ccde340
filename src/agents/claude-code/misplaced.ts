// Files that are meant for Claude Code, but that it never reads because of their name or their place.

import { groupBy } from "../../collections.ts";
import { isReadme } from "../../loading/audience.ts";
import { misplacedSkillsIn, skillsInMisnamed } from "../../loading/definitions/misplaced-skills.ts";
import { SKILL_MD, skillFilesIn } from "../../loading/definitions/skill-files.ts";
import { skipped } from "../../loading/load-list.ts";
import { lossesOfMisplaced, type Misplaced, miscased, misplacedItem } from "../../loading/misplaced.ts";
import type { Item, ItemKind } from "../../model/item.ts";
import type { FoundLoss } from "../../model/losses/index.ts";
import type { Project } from "../../model/project.ts";
import { chainTo, childOf, nameOf, parentOf, ROOT } from "../../snapshot/paths.ts";
import type { Snapshot } from "../../snapshot/snapshot.ts";
import { descriptor } from "./descriptor.ts";
import { findBlock } from "./frontmatter.ts";
import { AGENTS_MDS, CLAUDE_MDS, claudePaths, FOLDERS, homesOf, LOCAL_MDS, TOP_FOLDERS } from "./homes.ts";
import { surveyOf } from "./instructions/survey.ts";
import { type Plugin, pluginsOf } from "./plugins/plugins.ts";
import { pluginSkills, skillsOf } from "./skills/skills.ts";
import { CLAUDE_SKILLS } from "./skills/table.ts";

const GUIDES = [...descriptor.guides, ...LOCAL_MDS].filter((name) => !name.includes("/"));

export function misplacedLosses(project: Project): FoundLoss<"misplaced">[] {
  const { snapshot } = project;
  const { paths, refusals } = surveyOf(project);
  // An import, a link or a plugin may bring it after all.
  const reached = new Set([...paths, ...skillsOf(project).map(({ path }) => path)]);
  const unread = misplacedFiles(snapshot).filter(({ path }) => !reached.has(snapshot.resolve(path).path));
  const linked = refusals.filter(({ cause, importer }) => cause === "extension" && !importer);
  const inPlugins = groupBy(pluginsOf(project), ({ root }) => root).flatMap((plugins) =>
    misplacedPluginSkills(snapshot, plugins[0].root, plugins),
  );
  return lossesOfMisplaced(project, [
    ...unread,
    ...inPlugins,
    ...linked.map(({ seenAs, path }) => ({ path: seenAs, mistake: { kind: "link-extension", target: path } }) as const),
  ]);
}

/** For `loads`, which also lists other agents' guides as skipped. */
export function misplacedItems(snapshot: Snapshot): Item[] {
  const foreign = claudePaths(snapshot).filter((path) => /^AGENT(?:S\.local|S\.override)?\.md$/.test(nameOf(path)));
  return [
    ...misplacedFiles(snapshot).map((file) => misplacedItem(file, kindMeantBy(file))),
    ...foreign.map((path) => skipped(path, { cause: "unknown-name" })),
  ];
}

function kindMeantBy({ path, proper = path }: Misplaced): ItemKind {
  return [...FOLDERS].find(([folder]) => `/${proper}`.includes(`/${folder}/`))?.[1] ?? "instructions";
}

function misplacedFiles(snapshot: Snapshot): Misplaced[] {
  return snapshot.memo(misplacedFiles, () => [
    ...miscased(snapshot, ROOT, GUIDES),
    ...homesOf(snapshot).flatMap((home) => TOP_FOLDERS.flatMap((top) => [...inTopFolder(snapshot, home, top)])),
  ]);
}

/** `top` is `.claude`, or another folder that holds some of those in the descriptor. */
function* inTopFolder(snapshot: Snapshot, home: string, top: string): Generator<Misplaced> {
  const directory = childOf(home, top);
  const namesInTop = (paths: readonly string[]): string[] => paths.filter((path) => parentOf(path) === top).map(nameOf);
  const skillFolders = namesInTop(descriptor.skills?.folders ?? []);
  const folders = namesInTop([...FOLDERS.keys()]);
  const markdownFolders = folders.filter((name) => !skillFolders.includes(name));
  yield* miscased(snapshot, directory, namesInTop([...CLAUDE_MDS, ...AGENTS_MDS]));
  for (const name of skillFolders) yield* misplacedSkills(snapshot, `${directory}/${name}`, folders);
  for (const found of snapshot.namesIn(directory)) {
    const path = `${directory}/${found}`;
    const name = [".mcp.json", ...LOCAL_MDS].find((known) => known.toLowerCase() === found.toLowerCase());
    if (name) yield { path, mistake: { kind: "beside", name, folder: top }, proper: childOf(home, name) };
    else if (markdownFolders.includes(found)) yield* withWrongExtension(snapshot, path, `${top}/${found}`);
    else yield* inMisnamedFolder(snapshot, path, markdownFolders);
  }
}

/** Gemini CLI writes its commands in TOML. */
function* withWrongExtension(snapshot: Snapshot, directory: string, folder: string): Generator<Misplaced> {
  const mistake = { kind: "extension", folder, extension: ".md" } as const;
  for (const path of snapshot.walk(directory)) {
    const [, stem, extension = ""] = /^(.*)\.(mdc?|mdx|markdown|txt|toml)$/is.exec(path) ?? [];
    if (stem === undefined || extension === "md") continue;
    const proper = `${stem}.md`;
    const text = snapshot.read(path)?.content.text ?? "";
    const isSure = extension.toLowerCase() === "md" || (extension === "mdc" && FOLDERS.get(folder) === "instructions");
    if (isSure) yield { path, mistake, proper };
    else if (snapshot.read(proper) || isPage(snapshot, path)) continue;
    else if (extension === "toml" && FOLDERS.get(folder) === "command" && /^(?:description|prompt) *=/m.test(text))
      yield { path, mistake };
    else if (findBlock(text)) yield { path, mistake, proper };
  }
}

/** `agent`, `Agents` or `subagents` for `agents`. */
function inMisnamedFolder(snapshot: Snapshot, folder: string, names: readonly string[]): Misplaced[] {
  const found = nameOf(folder);
  const name = names.find((known) => known === found.toLowerCase().replace(/^(?:sub-?)?(.*?)s?$/s, "$1s"));
  if (name === undefined) return [];
  return snapshot
    .walk(folder)
    .filter((path) => path.endsWith(".md") && !isPage(snapshot, path))
    .map((path) => ({
      path,
      mistake: { kind: "folder-name", found, name },
      proper: `${parentOf(folder)}/${name}${path.slice(folder.length)}`,
    }));
}

/** A README or the like. */
function isPage(snapshot: Snapshot, path: string): boolean {
  const content = snapshot.read(path)?.content;
  return content !== undefined && isReadme(path, content, ["name", "description", "paths"]);
}

/** `knownFolders` are the names of those beside `folder` that Claude Code reads. Any other may be a skill. */
function misplacedSkills(snapshot: Snapshot, folder: string, knownFolders: readonly string[]): Misplaced[] {
  // A plugin that is kept among the skills has a layout of its own.
  const isInPlugin = (path: string): boolean =>
    chainTo(parentOf(path)).some(
      (step) => parentOf(step) === folder && snapshot.namesIn(step).includes(".claude-plugin"),
    );
  const above = skillFilesIn(snapshot, parentOf(folder), { maxDepth: 1 })
    .map(({ seenAs }) => ({ path: seenAs, name: nameOf(parentOf(seenAs)) }))
    .filter(({ name }) => !knownFolders.includes(name));
  return [
    ...misplacedSkillsIn(snapshot, folder, CLAUDE_SKILLS.search).filter(({ path }) => !isInPlugin(path)),
    ...skillsInMisnamed(snapshot, folder),
    ...above.map(({ path, name }) => ({
      path,
      mistake: { kind: "skill-depth", folder } as const,
      proper: `${folder}/${name}/${SKILL_MD}`,
      takesFolder: true,
    })),
  ];
}

/** `plugins` share one folder: what any of them offers is in its place. */
export function misplacedPluginSkills(snapshot: Snapshot, root: string, plugins: readonly Plugin[]): Misplaced[] {
  const offered = new Set(plugins.flatMap((plugin) => pluginSkills(snapshot, plugin)).map(({ path }) => path));
  const folders = new Set(plugins.flatMap(({ skills }) => skills));
  // A plugin that lists its skills has left the others out on purpose.
  const lists = (folder: string): boolean => [...folders].some((other) => other.startsWith(`${folder}/`));
  const collections = [...folders].filter((folder) => !snapshot.read(childOf(folder, SKILL_MD)) && !lists(folder));
  return [
    ...collections.flatMap((folder) => misplacedSkillsIn(snapshot, folder, CLAUDE_SKILLS.search)),
    ...skillsInMisnamed(snapshot, childOf(root, "skills")),
  ].filter(({ path }) => !offered.has(snapshot.resolve(path).path));
}
