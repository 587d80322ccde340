// Folders of rules that say in their frontmatter when they apply: Copilot's, Cursor's and Windsurf's.

import type { Field } from "../formats/fields.ts";
import { nearMiss } from "../messages/wording.ts";
import type { AgentModel, Launch, Project } from "../model/project.ts";
import type { Reason } from "../model/reason.ts";
import type { Fix, Report } from "../model/report.ts";
import { instructionFiles } from "../model/views.ts";
import { edit, replace, safe, unsafe } from "../repairs/fixes.ts";
import { childOf, isWithin, nameOf, relativePath } from "../snapshot/paths.ts";
import type { Snapshot, TextFile } from "../snapshot/snapshot.ts";
import { matchesAny } from "./globs.ts";
import type { Arrival, LoadList } from "./load-list.ts";
import { headerOf, patternsMeantBy, type RuleHeader } from "./rule-header.ts";
import { directoriesHolding, isBlank } from "./walk.ts";

/** What one tool or another calls the list of patterns. */
const SCOPE_KEYS = ["globs", "glob", "paths", "applyTo", "appliesTo", "apply_to", "fileMatchPattern"];

/** A file such as README.md, which is about the rules rather than one of them. */
const NOTE = /^(?:[A-Z_-]+|readme|index)(?:\.[\w-]+)?\.md$/;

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
  activationOf(header: RuleHeader): Activation;
}

/** The directory whose rules are listed, whether it is read at the start, and where its patterns start. */
export interface Place {
  readonly directory: string;
  readonly status: Arrival;
  readonly base: string;
}

export function addRules(list: LoadList, snapshot: Snapshot, launch: Launch, folder: RuleFolder, place: Place): void {
  const { read } = launch;
  const top = childOf(place.directory, folder.path);
  for (const path of snapshot.walk(top)) {
    if (folder.skipsDotFolders && path.includes("/.", top.length)) continue;
    if (!folder.isRule.test(path)) {
      if (/\.mdc?$/i.test(path)) list.skip([path], { cause: "wrong-suffix", proper: folder.suffix });
      continue;
    }
    const file = snapshot.read(path);
    const activation = file && folder.activationOf(headerOf(file.content));
    if (activation?.when === "always") list.add(path, place.status);
    if (activation?.when === "never") list.skip([path], activation.reason);
    if (activation?.when === "chosen") {
      list.add(path, read === undefined ? "later" : "skipped", {
        reason: activation.reason ?? { cause: "on-request" },
      });
    }
    if (activation?.when === "matched") {
      const { patterns } = activation;
      const isMatch =
        read === undefined || (isWithin(read, place.base) && matchesAny(patterns, relativePath(place.base, read)));
      list.add(path, isMatch ? "later" : "skipped", {
        reason: { cause: "on-matching-file", patterns },
        scope: patterns,
      });
    }
  }
}

/** A file in a rule folder, with the name that it has there. */
export interface RuleFile extends TextFile {
  readonly name: string;
}

/** The Markdown files in every such folder that is not payload. */
export function* ruleFiles({ snapshot, isPayload }: Project, folder: RuleFolder): Generator<RuleFile> {
  for (const directory of directoriesHolding(snapshot, [`${folder.path}/`])) {
    for (const name of snapshot.walk(childOf(directory, folder.path))) {
      const file = /\.mdc?$/i.test(name) && !isPayload(name) ? snapshot.read(name) : undefined;
      if (file && !isBlank(file.content)) yield { ...file, name };
    }
  }
}

/** A rule that is not read because of its name. Notes, and files that the agent's rules point to, are fine. */
export function* wrongSuffix(
  project: Project,
  agent: AgentModel,
  folder: RuleFolder,
  file: RuleFile,
): Generator<Report> {
  const { snapshot } = project;
  const to = file.name.replace(/(?:[._-]instructions?)?\.mdc?$/i, folder.suffix);
  if (NOTE.test(nameOf(file.name)) || snapshot.entry(to) || isMentioned(project, agent, file)) return;
  // Through a linked folder, the file is another agent's, under the name that that one needs.
  if (!snapshot.entry(file.name)) return;
  yield {
    path: file.name,
    subject: `${agent.id}:suffix`,
    message: `${agent.name} never reads this rule: its name does not end in ${folder.suffix}`,
    help: `Rename it to ${nameOf(to)}.`,
    fix: unsafe(`renamed it to ${nameOf(to)}`, { kind: "rename", path: file.name, to }),
  };
}

function isMentioned(project: Project, agent: AgentModel, file: RuleFile): boolean {
  return instructionFiles(project).some(
    ({ path, agents, content }) =>
      agents.includes(agent) && (path === file.path || content.text.includes(nameOf(file.name))),
  );
}

/** A field that holds patterns under a key which is not `key`. */
export function misnamedScope(header: RuleHeader, key: string): Field | undefined {
  return header.fields.find(
    (field) =>
      field.key !== key &&
      (SCOPE_KEYS.includes(field.key) || nearMiss(field.key, [key])) &&
      patternsMeantBy(field).length > 0,
  );
}

/** None if the right key is there too, or if the file is shared through a symlink with a tool that needs this one. */
export function renameKey(file: RuleFile, field: Field, key: string): Fix | undefined {
  if (headerOf(file.content).field(key) || file.name !== file.path) return undefined;
  return safe(`renamed ${field.key} to ${key}`, edit(file.path, replace(field.keySpan, key)));
}
