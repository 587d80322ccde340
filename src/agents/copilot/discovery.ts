// Where Copilot looks for its guides, and what they import.
import { oncePer } from "../../collections.ts";
import { isOrdinaryPage } from "../../loading/audience.ts";
import type { Grammar } from "../../loading/imports/grammar.ts";
import { PROSE_SYNTAX, proseMentions } from "../../loading/imports/prose-mentions.ts";
import { type ImportSurvey, importLoader, surveyImports } from "../../loading/imports/survey.ts";
import { isFile, laterDirectories, pathsNamed, startChain } from "../../loading/walk.ts";
import type { Launch, Loader, Project } from "../../model/project.ts";
import { childOf, nameOf, parentOf, ROOT } from "../../snapshot/paths.ts";
import type { Snapshot } from "../../snapshot/snapshot.ts";
import { descriptor } from "./descriptor.ts";

/** All of them load, in this order and in any letter case. */
export const NAMES = [".github/copilot-instructions.md", "AGENTS.md", "CLAUDE.md", "GEMINI.md"];

export const GRAMMAR: Grammar = {
  ...PROSE_SYNTAX,
  maxHops: 8,
  repeats: "per-entry",
  mentionsIn: proseMentions,
  startsFromTarget: true,
};

/** The order in which Copilot reads directories: the root, the start directory, then those between, deepest first. */
export function startDirectories(snapshot: Snapshot, start: string): string[] {
  const chain = startChain(snapshot, start);
  return [...chain.slice(0, 1), ...chain.slice(1).reverse()];
}

export function deeperDirectories(snapshot: Snapshot, launch: Launch): string[] {
  // `.claude/CLAUDE.md` is no exception: it arrives, like any other, if a file in its folder is opened.
  return laterDirectories(snapshot, launch, [...NAMES, ".github/instructions/", ".claude/rules/"]);
}

export function namedFilesIn(snapshot: Snapshot, directory: string): string[] {
  const inAnyCase = snapshot.memo("copilot:names", () => {
    const keyOf = (path: string): string => childOf(parentOf(path), nameOf(path).toLowerCase());
    return new Map(pathsNamed(snapshot, NAMES).map((path) => [keyOf(path), path]));
  });
  return NAMES.flatMap((name) => {
    const exact = childOf(directory, name);
    const path = isFile(snapshot, exact) ? exact : inAnyCase.get(childOf(directory, name.toLowerCase()));
    return path === undefined ? [] : [path];
  });
}

export function expandsImports(path: string): boolean {
  return nameOf(path).toLowerCase() !== "gemini.md";
}

/** CLAUDE.md is written for Claude Code's grammar, and judged by it. */
const ownSurvey = oncePer((project: Project) => surveyOf(project, (path) => !isClaudeMd(path)));

export const imports: Partial<Loader> = {
  ...importLoader(ownSurvey),
  imports: (project) => [...ownSurvey(project).imports, ...surveyOf(project, isClaudeMd).imports],
};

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
