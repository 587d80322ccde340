import type { Grammar } from "../../loading/imports/grammar.ts";
import { PROSE_SYNTAX, proseMentions } from "../../loading/imports/prose-mentions.ts";
import { isFile, laterDirectories, pathsNamed, startChain } from "../../loading/walk.ts";
import type { Launch } from "../../model/project.ts";
import { childOf, nameOf, parentOf } from "../../snapshot/paths.ts";
import type { Snapshot } from "../../snapshot/snapshot.ts";

/** All of them load, in this order and in any letter case. */
export const NAMES = [".github/copilot-instructions.md", "AGENTS.md", "CLAUDE.md", "GEMINI.md"];

export const GRAMMAR: Grammar = {
  ...PROSE_SYNTAX,
  maxHops: 8,
  repeats: "per-entry",
  mentionsIn: proseMentions,
  startsFromTarget: true,
};

/** The root, then the start, then those between, nearest first. */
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
