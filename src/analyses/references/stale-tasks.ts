// Finds calls to package scripts, make targets and just recipes that have since been renamed or removed.

import { oncePer } from "../../collections.ts";
import { lineOf } from "../../edits/lines.ts";
import { joinPath } from "../../snapshot/paths.ts";
import type { Line } from "../../text/text.ts";
import { type CommandReference, rename } from "./commands.ts";
import { type Moment, momentsOf } from "./moments.ts";
import { basesOf, type Referrer, referencesOn } from "./places.ts";
import { holdsReference } from "./references.ts";
import { rewritten, type Staleness, wasCurrentUntil } from "./repair.ts";
import { manifestsFor, mayWork, successorOf, tasksIn } from "./tasks.ts";
import type { Timeline } from "./timeline.ts";

export function staleTask(file: Referrer, command: CommandReference, timeline: Timeline): Staleness | undefined {
  const present = manifestsFor(file.now, command, basesOf(file, command));
  if (file.isShipped || mayWork(present, command.written)) return undefined;
  const paths = present.flatMap((manifest) => [...manifest.paths]);
  const moments = momentsOf(timeline, file, command, {
    isIn: (version) => holdsReference(file, version, command),
    removalsIn: (within) =>
      paths
        .flatMap((path) => within.versionsOf(path))
        .filter(({ before }) => tasksIn(before, command.runner).has(command.written))
        .map(({ index }) => index),
  });
  for (const moment of moments) {
    const bases = basesOf({ ...file, path: moment.path }, command);
    const manifests = manifestsFor(moment.timeline.before(moment.index), command, bases);
    const [definer] = manifests.flatMap(({ definerOf }) => definerOf(command.written) ?? []);
    if (definer === undefined) continue;
    return hasDirectoryMoved(file, command, moment, bases) ? undefined : stalenessOf(file, command, moment, definer);
  }
  return undefined;
}

/** If the command's directory has moved, the stale part is the `cd` or the option that names it, not the task. */
function hasDirectoryMoved(
  { now }: Referrer,
  { directory }: CommandReference,
  moment: Moment,
  bases: readonly string[],
): boolean {
  const folders = directory === undefined ? [] : bases.map((base) => joinPath(base, directory));
  return folders.some((folder) => (moment.timeline.fateOf(folder, moment.index, now).move?.to ?? folder) !== folder);
}

function stalenessOf(file: Referrer, command: CommandReference, moment: Moment, target: string): Staleness | undefined {
  const { written, runner } = command;
  const versions = moment.timeline.versionsOf(target).filter(({ index }) => index <= moment.index);
  const contents = [file.now.read(target)?.content, ...versions.map(({ before }) => before)];
  let name = written;
  let isSameTask = true;
  let removal = moment.index;
  for (const [at, { index, before }] of [...versions.entries()].reverse()) {
    const after = contents[at];
    if (!tasksIn(before, runner).has(name) || tasksIn(after, runner).has(name)) continue;
    if (name === written) removal = index;
    const successor = before && after && successorOf(name, before, after, runner);
    name = successor?.name ?? name;
    isSameTask &&= successor?.isSure ?? true;
  }
  const found = { target, runner, commit: versions.find(({ index }) => index === removal)?.step.commit };
  const present = manifestsFor(file.now, command, basesOf(file, command));
  if (!present.some(({ definerOf }) => definerOf(name) === target))
    return moment.mayTellOfDeletion ? undefined : { cause: "task-removed", ...found };
  // A line that has the new name beside the old one is about the change.
  if (namedOn(file)(lineOf(file.content, command.span.start)).has(name)) return undefined;
  const isProved = isSameTask && !command.isInRemark && wasCurrentUntil(file, command, moment, removal);
  const repair = rewritten(file, command, rename(command, name), isProved ? "followed" : undefined);
  return { cause: "task-renamed", ...found, successor: name, ...repair };
}

/** The tasks that a line calls, and the words that it sets as code. */
const namedOn = oncePer((file: Referrer) =>
  oncePer((line: Line): ReadonlySet<string> => {
    const spans = [...line.text.matchAll(/`([^`\s]+)`/g)].map(([, word = ""]) => word);
    return new Set([...spans, ...referencesOn(file, line).map(({ written }) => written)]);
  }),
);
