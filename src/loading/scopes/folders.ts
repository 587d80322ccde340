// Folders of rules that say in their frontmatter when they apply: Copilot's, Cursor's and Windsurf's.

import type { Fact } from "../../model/losses/index.ts";
import type { Launch, Project } from "../../model/project.ts";
import type { Reason } from "../../model/reason.ts";
import { childOf, isWithin, relativePath } from "../../snapshot/paths.ts";
import type { Snapshot, TextFile } from "../../snapshot/snapshot.ts";
import type { Field } from "../../text/fields.ts";
import { matchesAny } from "../globs.ts";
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
  /** From the directory that it belongs to. */
  readonly path: string;
  /** How the name of a rule ends, and a test for it. */
  readonly suffix: string;
  readonly isRule: RegExp;
  readonly skipsDotFolders?: boolean;
  /** The field that holds a rule's patterns, */
  scopeFieldOf(header: RuleHeader): Field | undefined;
  /** and where they start, for the folder in this directory. */
  baseOf(directory: string): string;
  activationOf(header: RuleHeader): Activation;
  /** Whether a pattern is written so that it can match no file. */
  isDead?(snapshot: Snapshot, pattern: string): boolean;
}

/** The directory whose rules are listed, whether it is read at the start, and where its patterns start. */
interface RuleHome {
  readonly directory: string;
  readonly status: Arrival;
  readonly base: string;
}

export function addRules(
  list: LoadList,
  snapshot: Snapshot,
  launch: Launch,
  folder: RuleFolder,
  place: RuleHome,
): void {
  const { read } = launch;
  const top = childOf(place.directory, folder.path);
  for (const path of snapshot.walk(top)) {
    if (folder.skipsDotFolders && path.includes("/.", top.length)) continue;
    if (!folder.isRule.test(path)) {
      if (/\.mdc?$/i.test(path)) list.skip([path], { cause: "wrong-suffix", proper: folder.suffix });
      continue;
    }
    const file = snapshot.read(path);
    const activation = file && folder.activationOf(ruleHeaderOf(file.content));
    if (activation?.when === "always") list.add(path, place.status);
    if (activation?.when === "never") list.skip([path], activation.reason);
    if (activation?.when === "chosen") {
      list.add(path, read === undefined ? "later" : "skipped", {
        reason: activation.reason ?? { cause: "on-request" },
      });
    }
    if (activation?.when === "matched") {
      const { patterns } = activation;
      if (patterns.every((pattern) => folder.isDead?.(snapshot, pattern))) {
        list.skip([path], { cause: "dead-patterns", patterns });
        continue;
      }
      const isMatch =
        read === undefined || (isWithin(read, place.base) && matchesAny(patterns, relativePath(place.base, read)));
      list.add(path, isMatch ? "later" : "skipped", {
        reason: { cause: "on-matching-file", patterns },
        scope: patterns,
      });
    }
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
    snapshot.walk(childOf(directory, folder.path)).flatMap((name) => {
      const file = /\.mdc?$/i.test(name) && !isPayload(name) ? snapshot.read(name) : undefined;
      return file && !isBlank(file.content) ? [{ ...file, name, directory }] : [];
    }),
  );
}

/** Those of them that the agent reads, and that are within our limits. */
export function rulesIn(project: Project, folder: RuleFolder): (RuleFile & { readonly activation: Activation })[] {
  return ruleFiles(project, folder)
    .filter(({ name, content }) => folder.isRule.test(name) && !ruleHeaderOf(content).isUnchecked)
    .map((file) => ({ ...file, activation: folder.activationOf(ruleHeaderOf(file.content)) }));
}

export function* uncheckedRules(project: Project, ...folders: RuleFolder[]): Generator<Fact<"unchecked">> {
  for (const folder of folders) {
    for (const { path, content } of ruleFiles(project, folder).filter(({ name }) => folder.isRule.test(name))) {
      const header = ruleHeaderOf(content);
      const activation = folder.activationOf(header);
      if (header.isUnchecked) yield { at: { path }, data: { part: "fields" } };
      else if (activation.when === "matched" && hasLongGlob(activation.patterns))
        yield { at: { path }, data: { part: "patterns" } };
    }
  }
}
