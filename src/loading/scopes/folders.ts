// Folders of rules that say in their frontmatter when they apply.

import type { FoundLoss } from "../../model/losses/index.ts";
import type { Launch, Project } from "../../model/project.ts";
import type { Reason } from "../../model/reason.ts";
import { childOf, isWithin, parentOf, relativePath } from "../../snapshot/paths.ts";
import type { Snapshot, TextFile } from "../../snapshot/snapshot.ts";
import type { Field } from "../../text/fields.ts";
import { scopeMatcher } from "../globs.ts";
import type { Arrival, LoadList } from "../load-list.ts";
import { hasLongGlob } from "../unchecked.ts";
import { directoriesHolding, isBlank } from "../walk.ts";
import { type RuleHeader, ruleHeaderOf } from "./header.ts";

export type Activation =
  | { readonly when: "always" }
  | { readonly when: "matched"; readonly patterns: readonly string[] }
  | { readonly when: "chosen"; readonly reason?: Reason }
  | { readonly when: "never"; readonly reason: Reason };

export interface RuleFolder {
  /** Relative to the directory that holds it, as in ".cursor/rules". */
  readonly path: string;
  /** How the name of a rule ends, and a test for it. */
  readonly suffix: string;
  readonly isRule: RegExp;
  /** The folders within it that are not searched. */
  readonly skipsFolders?: "all" | "dotted";
  /** By default, a pattern without a "/" is tried on the file's name. */
  matcherOf?(pattern: string): (path: string) => boolean;
  /** The field that holds a rule's patterns. */
  scopeFieldOf(header: RuleHeader): Field | undefined;
  /** The directory from which patterns are matched, for the rule folder in this directory. */
  baseOf(directory: string): string;
  activationOf(header: RuleHeader): Activation;
  /** Whether a pattern is written so that it can match no file. */
  isDead?(snapshot: Snapshot, pattern: string): boolean;
}

/** For a folder whose rules are always on. */
export function plainRules(path: string): RuleFolder {
  return {
    path,
    suffix: ".md",
    isRule: /\.md$/,
    scopeFieldOf: () => undefined,
    baseOf: (directory) => directory,
    activationOf: () => ({ when: "always" }),
  };
}

/** Every file that the agent comes across in this directory's folder, whether or not it is a rule. */
export function rulePaths(snapshot: Snapshot, directory: string, { path, skipsFolders }: RuleFolder): string[] {
  const top = childOf(directory, path);
  return snapshot.walk(top).filter((found) => {
    if (skipsFolders === "all") return parentOf(found) === top;
    return skipsFolders !== "dotted" || !found.includes("/.", top.length);
  });
}

/** `status` is that of a rule which is always on, and `base` is where patterns start. */
export function addRule(
  list: LoadList,
  snapshot: Snapshot,
  { read }: Launch,
  folder: RuleFolder,
  path: string,
  { status, base }: { readonly status: Arrival; readonly base: string },
): void {
  if (!folder.isRule.test(path)) {
    if (/\.mdc?$/i.test(path)) list.skip([path], { cause: "wrong-suffix", proper: folder.suffix });
    return;
  }
  const file = snapshot.read(path);
  const activation = file && folder.activationOf(ruleHeaderOf(file.content));
  if (activation?.when === "always") list.add(path, status);
  if (activation?.when === "never") list.skip([path], activation.reason);
  if (activation?.when === "chosen") {
    list.add(path, read === undefined ? "later" : "skipped", { reason: activation.reason ?? { cause: "on-request" } });
  }
  if (activation?.when === "matched") {
    const { patterns } = activation;
    if (patterns.every((pattern) => folder.isDead?.(snapshot, pattern))) {
      list.skip([path], { cause: "dead-patterns", patterns });
      return;
    }
    const { matcherOf = scopeMatcher } = folder;
    const matches = (opened: string): boolean =>
      isWithin(opened, base) && patterns.some((pattern) => matcherOf(pattern)(relativePath(base, opened)));
    list.add(path, read === undefined || matches(read) ? "later" : "skipped", {
      reason: { cause: "on-matching-file", patterns },
      scope: patterns,
    });
  }
}

/** A file in a rule folder, with the name that it has there and the directory that the folder belongs to. */
export interface RuleFile extends TextFile {
  readonly name: string;
  readonly directory: string;
}

/** The Markdown files in every such folder that is not payload. */
export function ruleFiles({ snapshot, isPayload }: Project, folder: RuleFolder): RuleFile[] {
  return directoriesHolding(snapshot, [`${folder.path}/`]).flatMap((directory) =>
    rulePaths(snapshot, directory, folder).flatMap((name) => {
      const file = /\.mdc?$/i.test(name) && !isPayload(name) ? snapshot.read(name) : undefined;
      return file && !isBlank(file.content) ? [{ ...file, name, directory }] : [];
    }),
  );
}

/** A file that the agent takes for a rule. */
export interface ParsedRule extends RuleFile {
  readonly header: RuleHeader;
  /** The field that holds its patterns. */
  readonly field?: Field;
  readonly activation: Activation;
}

function parsedRules(project: Project, folder: RuleFolder): ParsedRule[] {
  return ruleFiles(project, folder)
    .filter(({ name }) => folder.isRule.test(name))
    .map((file) => {
      const header = ruleHeaderOf(file.content);
      return { ...file, header, field: folder.scopeFieldOf(header), activation: folder.activationOf(header) };
    });
}

/** The rules in every such folder that are within our limits. */
export function rulesIn(project: Project, folder: RuleFolder): ParsedRule[] {
  return parsedRules(project, folder).filter(({ header }) => !header.isUnchecked);
}

export function* uncheckedRules(project: Project, ...folders: RuleFolder[]): Generator<FoundLoss<"unchecked">> {
  for (const { path, header, activation } of folders.flatMap((folder) => parsedRules(project, folder))) {
    if (header.isUnchecked) yield { at: { path }, data: { part: "fields" } };
    else if (activation.when === "matched" && hasLongGlob(activation.patterns))
      yield { at: { path }, data: { part: "patterns" } };
  }
}
