// Works out which folders a reference may be relative to.

import { indexBy, once, oncePer } from "../../collections.ts";
import { lineOf } from "../../edits/lines.ts";
import { isProse } from "../../loading/names.ts";
import type { AgentFile, Project } from "../../model/project.ts";
import { pluginRootsOf, reachedPaths } from "../../model/views.ts";
import {
  chainTo,
  homeOfFile,
  isWithin,
  leavesRepository,
  nameOf,
  parentOf,
  ROOT,
  relativePath,
} from "../../snapshot/paths.ts";
import type { Snapshot } from "../../snapshot/snapshot.ts";
import type { Line } from "../../text/text.ts";
import { type PathReference, targetOf } from "./paths.ts";
import { type Reference, referencesIn } from "./references.ts";

/** A file that holds references, with what decides where they lead. */
export interface Referrer extends AgentFile {
  readonly now: Snapshot;
  /** The folders of the files that import it or link to it. */
  readonly governed: readonly string[];
  /** It is part of a plugin, and so is mostly about the repositories in which that is installed. */
  readonly isShipped: boolean;
  /** The folders of the plugins that it is part of. */
  readonly plugins: readonly string[];
  /** Set if this is a command that an agent runs, such as a hook, and not a text: the directory in which it runs. */
  readonly runsIn?: string;
  references(): readonly Reference[];
}

/** The names that are customary for a record of past releases. */
const CHANGELOG = /(?:^|\/)(?:change[-_]?log|changes|history|news|release[-_]?notes)\.\w+$/i;

/** The files that give directions. Imported code, data and changelogs give none. */
export const referrersOf = oncePer((project: Project): Referrer[] => {
  const givesDirections = (file: AgentFile): boolean =>
    file.kind !== "instructions" || (isProse(file) && !CHANGELOG.test(file.path));
  return project.files.filter(givesDirections).map((file) => referrerOf(project, file));
});

export function referrerOf(project: Project, file: AgentFile): Referrer {
  const bringers = new Set([file.path]);
  for (const each of bringers) {
    for (const { id } of file.agents) bringers.add(reachedPaths(project, id, ROOT).get(each)?.via ?? each);
  }
  const governed = [...bringers].slice(1).map(homeOfFile);
  // A plugin at the root does not ship the team's own dot folders, such as `.claude`.
  const shipsIt = (plugin: string): boolean =>
    isWithin(file.path, plugin) && !relativePath(plugin, file.path).startsWith(".");
  const plugins = file.kind === "instructions" ? [] : [...new Set(pluginFoldersOf(project).filter(shipsIt))];
  return {
    ...file,
    now: project.snapshot,
    governed,
    plugins,
    isShipped: plugins.length > 0,
    references: () => referencesIn(file.content),
  };
}

export const pluginFoldersOf = oncePer((project: Project) => pluginRootsOf(project));

/** The plugin's or the skill's folder that the variable before a path stands for. */
export function ownRootOf({ path, kind, plugins }: Referrer, { anchor }: PathReference): string | undefined {
  if (anchor === "PLUGIN_ROOT") return plugins.toSorted((a, b) => b.length - a.length)[0];
  return anchor === "SKILL_DIR" && kind === "skill" ? parentOf(path) : undefined;
}

/** The folders that a reference may be read from, the nearest first. */
export function basesOf(file: Referrer, reference: Reference): readonly string[] {
  const { kind, written } = reference;
  const ownRoot = kind === "command" ? undefined : ownRootOf(file, reference);
  if (ownRoot !== undefined) return [ownRoot];
  if (file.runsIn !== undefined) return written.startsWith("/") ? [] : [file.runsIn];
  if (written.startsWith("/")) return [ROOT];
  const { upwards, link, code } = basesByForm(file);
  if (written.startsWith("../")) return upwards();
  return kind === "link" ? link() : code();
}

const basesByForm = oncePer(({ path, governed }: Referrer) => {
  const above = chainTo(parentOf(path)).reverse();
  const homes = above.filter((folder) => folder !== ROOT && nameOf(folder).startsWith(".")).map(parentOf);
  const adding = (others: readonly string[]): (() => string[]) =>
    once(() => {
      const deepestFirst = [...homes, ...governed, ...others].sort((a, b) => chainTo(b).length - chainTo(a).length);
      return [...new Set([parentOf(path), ...deepestFirst])];
    });
  // Code is often written from a package's folder, which may be any of those above.
  return { upwards: adding([]), link: adding([ROOT]), code: adding(above) };
});

/** Whether it leads to something from any base, or into a place that git cannot see, such as a submodule. */
export function mayResolve(snapshot: Snapshot, reference: PathReference, bases: readonly string[]): boolean {
  return bases
    .map((base) => targetOf(reference, base))
    .some((target) => !leavesRepository(target) && snapshot.resolve(target).kind !== "missing");
}

export function isIgnored(snapshot: Snapshot, path: string): boolean {
  return snapshot.isIgnored(path) || snapshot.isIgnored(`${path}/`);
}

/** The files below a folder that have the same name as `path`. */
export function namesakesOf(snapshot: Snapshot, folder: string, path: string): readonly string[] {
  return snapshot.named(nameOf(path)).filter((each) => isWithin(each, folder));
}

const byLine = oncePer((file: Referrer) => indexBy(file.references(), ({ span }) => lineOf(file.content, span.start)));

export function referencesOn(file: Referrer, line: Line): readonly Reference[] {
  return byLine(file).get(line) ?? [];
}
