// Scripts, targets and recipes that were there, and are no longer.

import type { Step } from "../../model/project.ts";
import { type CommandReference, rename } from "./commands.ts";
import type { Past } from "./past.ts";
import { basesOf, type Holder } from "./places.ts";
import type { Tasks } from "./recipes.ts";
import { repairOf, type Staleness, tellsOfMove } from "./staleness.ts";
import { manifestsFor, tasksIn } from "./tasks.ts";

export function lostTask(
  holder: Holder,
  command: CommandReference,
  { timeline, momentOf }: Past,
): Staleness | undefined {
  const { written, runner } = command;
  if (!timeline.touchesManifest || holder.isShipped) return undefined;
  const present = manifestsFor(holder.now, command, basesOf(holder, command));
  const mayWork = present.some(({ definerOf, mayRun }) => definerOf(written) || mayRun(written));
  const moment = mayWork ? undefined : momentOf(holder, command);
  if (!moment) return undefined;

  const bases = basesOf({ ...holder, path: moment.holder }, command);
  const then = manifestsFor(timeline.before(moment.index), command, bases);
  const [target] = then.flatMap(({ definerOf }) => definerOf(written) ?? []);
  if (target === undefined) return undefined;

  const versions = timeline.versionsOf(target).filter(({ index }) => index <= moment.index);
  const contents = [holder.now.read(target)?.content, ...versions.map(({ before }) => before)];
  let name = written;
  let removal: Step | undefined;
  for (let at = versions.length - 1; at >= 0; at--) {
    const [before, after] = [tasksIn(contents[at + 1], runner), tasksIn(contents[at], runner)];
    if (!before.has(name) || after.has(name)) continue;
    if (name === written) removal = versions[at]?.step;
    name = successorOf(name, before, after) ?? name;
  }
  const facts = { target, runner, commit: removal?.commit };
  if (!present.some(({ definerOf }) => definerOf(name) === target))
    return moment.isReworded ? undefined : { cause: "task-removed", ...facts };
  if (tellsOfMove(holder.content, command, name)) return undefined;
  return { cause: "task-renamed", ...facts, successor: name, repair: repairOf(command, rename(command, name), "safe") };
}

/** The one task that is new in `after`, and does just what `name` did. */
function successorOf(name: string, before: Tasks, after: Tasks): string | undefined {
  const work = before.get(name);
  const heirs = [...after.keys()].filter((other) => work && after.get(other) === work && !before.has(other));
  return heirs.length === 1 ? heirs[0] : undefined;
}
