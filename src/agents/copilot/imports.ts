import { oncePer } from "../../collections.ts";
import { isOrdinaryPage } from "../../loading/audience.ts";
import { type ImportSurvey, surveyImports } from "../../loading/imports/survey.ts";
import type { Import } from "../../model/imports.ts";
import type { Project } from "../../model/project.ts";
import { nameOf, ROOT } from "../../snapshot/paths.ts";
import { descriptor } from "./descriptor.ts";
import { deeperDirectories, expandsImports, GRAMMAR, namedFilesIn } from "./discovery.ts";

/** CLAUDE.md is written for Claude Code's grammar, and judged by it. */
export const ownImports = oncePer((project: Project): ImportSurvey => surveyOf(project, (path) => !isClaudeMd(path)));

export function allImports(project: Project): Import[] {
  return [...ownImports(project).imports, ...surveyOf(project, isClaudeMd).imports];
}

function isClaudeMd(path: string): boolean {
  return nameOf(path).toLowerCase() === "claude.md";
}

function surveyOf(project: Project, isWanted: (path: string) => boolean): ImportSurvey {
  const { snapshot } = project;
  const entries = [ROOT, ...deeperDirectories(snapshot, { start: ROOT })]
    .flatMap((directory) => namedFilesIn(snapshot, directory))
    .filter((path) => isWanted(path) && expandsImports(path) && !isOrdinaryPage(path));
  return surveyImports(project, descriptor.id, GRAMMAR, entries);
}
