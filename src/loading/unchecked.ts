// Settings that are past our limits. What an agent makes of them is unknown, and must not pass for fine.

import type { FoundLoss } from "../model/losses/index.ts";
import type { Project } from "../model/project.ts";
import type { Content } from "../snapshot/content.ts";
import { MAX_GLOB_LENGTH } from "../text/glob.ts";
import { pathsNamed } from "./walk.ts";

/** Names or globs in one setting, each of which is looked for in the whole repository. */
export const MAX_LISTED = 200;

export type UncheckedPart = FoundLoss<"unchecked">["data"]["part"];

/** Why a list cannot be checked: it has more than `MAX_LISTED` entries, or a glob that is too long. */
export function uncheckedPartOf(entries: readonly string[]): UncheckedPart | undefined {
  if (entries.length > MAX_LISTED) return "entries";
  return hasLongGlob(entries) ? "patterns" : undefined;
}

export function hasLongGlob(patterns: readonly string[]): boolean {
  return patterns.some(({ length }) => length > MAX_GLOB_LENGTH);
}

/** The settings files called one of `names`, at any depth, that are past our limits. */
export function* uncheckedSettings(
  { snapshot, isPayload }: Project,
  names: readonly string[],
  partOf: (content: Content) => UncheckedPart | undefined,
): Generator<FoundLoss<"unchecked">> {
  for (const path of pathsNamed(snapshot, names)) {
    const file = isPayload(path) ? undefined : snapshot.read(path);
    const part = file && (file.content.isTooLarge ? "settings" : partOf(file.content));
    if (file && part) yield { at: { path: file.path }, data: { part } };
  }
}
