// Everything that Claude Code comes across in a project, for the rules to look through.

import { oncePer } from "../../../collections.ts";
import type { Project } from "../../../model/project.ts";
import { inspectedStarts } from "../../../model/views.ts";
import { childOf, firstOfEachPath, ROOT } from "../../../snapshot/paths.ts";
import { homesOf } from "../homes.ts";
import type { Loaded, Refusal, Route } from "./batch.ts";
import { sessionOf } from "./session.ts";

interface Survey {
  /** Each file once, by the first route that leads to it. Rules that wait for a match are among them. */
  readonly files: readonly Loaded[];
  readonly paths: ReadonlySet<string>;
  /** What is refused when started at the root. */
  readonly refusals: readonly Refusal[];
}

export const surveyOf = oncePer((project: Project): Survey => {
  const { snapshot } = project;
  const isWanted = (route: Route): boolean =>
    route.importer ? isWanted(route.importer) : !project.isPayload(route.seenAs);
  const homes = homesOf(snapshot).filter((home) => !project.isPayload(childOf(home, "CLAUDE.md")));
  // A personal file can hide a shared one, which is to be checked all the same.
  const sessions = new Set([false, true].map((withPersonal) => sessionOf(snapshot, ROOT, withPersonal)));
  const batches = [...sessions].flatMap((session) => [
    ...new Set([ROOT, ...homes].map((home) => session.batchAt(home))),
  ]);
  const startups = inspectedStarts(project).map((start) => sessionOf(snapshot, start).startup);

  const found = [...batches, ...startups].flatMap((batch) => [...batch.files, ...batch.waiting]);
  const files = firstOfEachPath(found.filter(isWanted));
  return {
    files,
    paths: new Set(files.map(({ path }) => path)),
    refusals: batches.flatMap((batch) => batch.refusals).filter(isWanted),
  };
});
