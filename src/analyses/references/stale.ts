// References that led somewhere once and no longer do, and links to nothing.

import { oncePer } from "../../collections.ts";
import { importsIn } from "../../model/imports.ts";
import type { Project } from "../../model/project.ts";
import { deadPath, mayHaveDeadPath, pathsNeedingNoHistory } from "./dead-paths.ts";
import { basesOf, type Referrer, referrersOf } from "./places.ts";
import type { Reference } from "./references.ts";
import type { Staleness, StaleReference } from "./repair.ts";
import { commandReferrersOf } from "./run-commands.ts";
import { staleNamesOf } from "./stale-names.ts";
import { stalePath } from "./stale-paths.ts";
import { staleTask } from "./stale-tasks.ts";
import { MANIFEST_PATH, manifestsFor } from "./tasks.ts";
import { type Timeline, timelinesOf } from "./timeline.ts";

const CALLS_TASK = /\b(?:p?npm|yarn|bun|make|just)\s/;
const CALLS_RECIPE = /(?:^|[`$>;&|(]|=\S{0,80})[ \t]{0,40}(?:make|just)\s/m;
/** With more deleted names than this, parsing a file is quicker than searching it for each name. */
const MAX_NAMES_TO_SEARCH = 500;

export function* staleReferencesOf(project: Project): Generator<StaleReference> {
  yield* staleNamesOf(project);
  const allTimelines = timelinesOf(project);
  const commands = allTimelines.length ? commandReferrersOf(project) : [];
  for (const file of [...referrersOf(project), ...commands]) {
    const isCommand = file.runsIn !== undefined;
    const timelines = allTimelines.filter(
      (each) => isCommand || mayBreakPaths(each, file) || mayBreakTasks(each, file),
    );
    // Most files end here, with no Markdown parsed.
    if (!timelines.length && !mayHaveDeadPath(file)) continue;
    for (const reference of timelines.length ? file.references() : pathsNeedingNoHistory(file)) {
      const staleness = stalenessOf(file, reference, timelines);
      if (!staleness || isImport(project, file, reference)) continue;
      yield { path: file.path, span: reference.span, written: reference.written, ...staleness };
    }
  }
}

function stalenessOf(file: Referrer, reference: Reference, timelines: readonly Timeline[]): Staleness | undefined {
  for (const timeline of timelines) {
    const staleness =
      reference.kind === "command" ? staleTask(file, reference, timeline) : stalePath(file, reference, timeline);
    if (staleness) return staleness;
  }
  return reference.kind === "command" || file.runsIn !== undefined ? undefined : deadPath(file, reference);
}

/** An import has a rule of its own. */
function isImport(project: Project, { path }: Referrer, { kind, span }: Reference): boolean {
  return kind === "mention" && importPlacesOf(project).has(`${span.start - 1} ${path}`);
}

const importPlacesOf = oncePer(
  (project: Project) => new Set(importsIn(project).map(({ file, span }) => `${span.start} ${file.path}`)),
);

function mayBreakPaths(timeline: Timeline, { path, content: { text } }: Referrer): boolean {
  const { goneNames } = timeline;
  if (timeline.mayHaveMoved(path) || timeline.mayCross(path) || goneNames.size > MAX_NAMES_TO_SEARCH) return true;
  // A link may spell any character of a name with an escape.
  if (goneNames.size && /\]\([^\s)]{0,500}[%\\]/.test(text)) return true;
  return [...goneNames].some((name) => text.includes(name) || text.includes(encodeURI(name)));
}

function mayBreakTasks(timeline: Timeline, file: Referrer): boolean {
  const { now, content } = file;
  if (touchesManifest(timeline)) return CALLS_TASK.test(content.text);
  if (!/make|just/.test(content.text) || !CALLS_RECIPE.test(content.text)) return false;
  // A makefile may include a file of any name. Asking a step about it also makes the hook watch it.
  const calls = file.references().filter((reference) => reference.kind === "command");
  const manifests = calls.flatMap((call) => manifestsFor(now, call, basesOf(file, call)));
  const paths = new Set(manifests.flatMap((manifest) => [...manifest.paths]));
  return [...paths].some((path) => timeline.steps.some((step) => step.paths.has(path)));
}

const touchesManifest = oncePer(({ touches }: Timeline) =>
  [...touches.keys()].some((path) => MANIFEST_PATH.test(path)),
);
