// Finds references to skills, commands and subagents that have since been renamed or removed.

import { cached, indexBy, oncePer } from "../../collections.ts";
import { edit, proved, replace } from "../../edits/fixes.ts";
import { lineOf } from "../../edits/lines.ts";
import { agentPathsOf } from "../../loading/agent-paths.ts";
import { SKILL_MD } from "../../loading/definitions/skill-files.ts";
import type { ItemKind } from "../../model/item.ts";
import type { Project } from "../../model/project.ts";
import type { Content } from "../../snapshot/content.ts";
import { nameOf, parentOf, ROOT } from "../../snapshot/paths.ts";
import type { TextFile } from "../../snapshot/snapshot.ts";
import type { Line } from "../../text/text.ts";
import { isLineOlderThan, type Moment, momentsOf } from "./moments.ts";
import { type NameReference, namesInSettings, namesInText } from "./names.ts";
import { pluginFoldersOf, referrersOf } from "./places.ts";
import type { StaleReference } from "./repair.ts";
import { type Timeline, timelinesOf } from "./timeline.ts";

/** One of the names by which a file can be called. */
interface Definition {
  readonly kind: ItemKind;
  readonly path: string;
  readonly name: string;
}

const PLUGIN_MANIFEST = "plugin.json";
/** In YAML, JSON or TOML. */
const NAME_FIELD = /^\uFEFF?(?:[ \t{]*"name"|name)[ \t]*[:=][ \t]*["']?([\w:-]+)/m;

export function* staleNamesOf(project: Project): Generator<StaleReference> {
  for (const timeline of timelinesOf(project)) {
    const lostWords = [...removalsOf(project, timeline).keys()];
    if (!lostWords.length && !timeline.hasEarlier) continue;
    const settings = [...agentPathsOf(project)].filter((path) => /\.jsonc?$/.test(path));
    const files = [
      ...referrersOf(project).map((file) => ({ file, namesIn: namesInText })),
      ...settings
        .flatMap((path) => project.snapshot.read(path) ?? [])
        .map((file) => ({ file, namesIn: namesInSettings })),
    ];
    for (const { file, namesIn } of files) {
      if (!timeline.mayCross(file.path) && !lostWords.some((word) => file.content.text.includes(word))) continue;
      yield* namesIn(file.content).flatMap((reference) => staleName(project, timeline, file, reference, namesIn) ?? []);
    }
  }
}

function staleName(
  project: Project,
  timeline: Timeline,
  file: TextFile,
  reference: NameReference,
  namesIn: (content: Content) => NameReference[],
): StaleReference | undefined {
  const { written } = reference;
  const removalsIn = (within: Timeline): number[] =>
    written.split(":").flatMap((word) => removalsOf(project, within).get(word) ?? []);
  if (!removalsIn(timeline).length && !timeline.mayCross(file.path)) return undefined;
  if (definitionOf(project, reference)) return undefined;
  const isIn = (version: Content): boolean => namesIn(version).some((other) => other.written === written);
  for (const moment of momentsOf(timeline, file, reference, { isIn, removalsIn })) {
    const removals = removalsIn(moment.timeline).filter((index) => index <= moment.index);
    const old = removals.length ? definitionOf(projectAt(project, moment), reference) : undefined;
    if (old) return stalenessOf(project, file, reference, moment, old, Math.max(...removals));
  }
  return undefined;
}

function stalenessOf(
  project: Project,
  file: TextFile,
  reference: NameReference,
  moment: Moment,
  old: Definition,
  removal: number,
): StaleReference | undefined {
  const { span, written } = reference;
  const { timeline } = moment;
  if (project.snapshot.isIgnored(old.path)) return undefined;
  const { move, index: fileRemoval } = timeline.fateOf(old.path, moment.index, project.snapshot);
  const successor = move && definitionsOf(project).find(({ path }) => path === move.to);
  // If its file is there and no agent gets it, that is another rule's finding.
  if (move?.to === old.path && !successor) return undefined;
  const common = {
    path: file.path,
    span,
    written,
    kind: old.kind,
    target: old.path,
    commit: timeline.steps[fileRemoval ?? removal]?.commit,
  };
  if (!successor) {
    // A skill often has the name of the program that it explains, and that may well be here still.
    const isMissed = !moment.mayTellOfDeletion && !(reference.isBare && old.kind === "skill");
    return isMissed ? { ...common, cause: "name-removed" } : undefined;
  }

  // A name such as "Groovy Expert" is for display, and the file is still called by its own.
  if (!/^[\p{L}\p{N}_:-]+$/u.test(successor.name)) return undefined;
  // If the file was called without its plugin's prefix, it still is.
  const isShortened = definitionsOf(projectAt(project, moment)).some(
    ({ path, name }) => path === old.path && name.endsWith(`:${written}`),
  );
  const proper = isShortened ? successor.name.slice(successor.name.indexOf(":") + 1) : successor.name;
  const namesBoth = wordsOn(lineOf(file.content, span.start)).has(proper);
  if (namesBoth && !reference.isSetting) return undefined;
  const isProved = reference.isSetting && !namesBoth && isLineOlderThan(timeline, file, reference, removal);
  const fix = proved(isProved ? move?.proof : undefined, edit(file.path, replace(span, proper)));
  return { ...common, cause: "name-renamed", successor: proper, proper, fix };
}

const wordsOn = oncePer(({ text }: Line) => new Set(text.match(/\w+(?:[:-]\w+)*|[^\0-\x7f][^\s`"',)\]]*/g)));

/** A plugin's skill answers to its bare name too. */
function definitionOf(project: Project, { written, kinds }: NameReference): Definition | undefined {
  const candidates = byLastPart(project).get(written.slice(written.lastIndexOf(":") + 1)) ?? [];
  const fitting = candidates.filter(({ kind, name }) => kinds.includes(kind) && `:${name}`.endsWith(`:${written}`));
  return fitting.find(({ name }) => name === written) ?? fitting[0];
}

const byLastPart = oncePer((project: Project) =>
  indexBy(definitionsOf(project), ({ name }) => name.slice(name.lastIndexOf(":") + 1)),
);

/** The names that the agents in use give, and then those of files that none of them gets from the root. */
const definitionsOf = oncePer((project: Project): Definition[] => {
  const plugins = [...new Set(pluginFoldersOf(project))];
  const items = project.agents.flatMap(({ id }) =>
    project.inventory(id, ROOT, plugins).arrivals("skill", "command", "subagent"),
  );
  const listed = new Set(items.map(({ path }) => path));
  const files = project.files.filter(({ kind }) => kind !== "instructions");
  const unlisted = files
    .filter(({ path }) => !listed.has(path))
    .map(({ kind, path }) => ({ kind, path, name: stemOf(path) }));
  // A skill also answers to its `name`, where that is not its folder's.
  const aliases = files.flatMap(({ kind, path, content }) => {
    const name = kind === "command" ? undefined : nameFieldOf(content);
    return name === undefined ? [] : { kind, path, name };
  });
  return [...items, ...unlisted, ...aliases];
});

function projectAt(project: Project, { timeline, index }: Moment): Project {
  const snapshot = timeline.before(index);
  return snapshot.memo(projectAt, () => project.on(snapshot));
}

function stemOf(path: string): string {
  return nameOf(path) === SKILL_MD ? nameOf(parentOf(path)) : nameOf(path).replace(/\..*/, "");
}

function nameFieldOf(content: Content | undefined): string | undefined {
  return content && NAME_FIELD.exec(content.text)?.[1];
}

/**
 * Maps each word that may have been removed from a name to the steps that removed it. This only narrows the search, since
 * running the agents' models on old commits is slow.
 */
function removalsOf({ snapshot, knownAgents }: Project, timeline: Timeline): ReadonlyMap<string, number[]> {
  return snapshot.memo(timeline, () => {
    const folders = knownAgents
      .flatMap(({ subagents }) => subagents?.folders ?? [])
      .map((folder) => `/${nameOf(folder)}/`);
    const hasNameField = (path: string): boolean =>
      [SKILL_MD, PLUGIN_MANIFEST].includes(nameOf(path)) || folders.some((folder) => `/${path}`.includes(folder));
    const removals = new Map<string, number[]>();
    const note = (word: string, index: number): void => void cached(removals, word, () => []).push(index);
    for (const [path, indexes] of timeline.touches) {
      if (!/\.(?:md|toml|json)$/.test(path)) continue;
      const deletions = indexes.filter((index) => timeline.steps[index]?.paths.get(path) === "deleted");
      for (const index of path.endsWith(".json") ? [] : deletions) note(stemOf(path), index);
      if (!hasNameField(path)) continue;
      let later = nameFieldOf(snapshot.read(path)?.content);
      for (const { index, before } of timeline.versionsOf(path)) {
        const name = nameFieldOf(before);
        if (name !== later) for (const word of name?.split(":") ?? []) note(word, index);
        later = name;
      }
    }
    return removals;
  });
}
