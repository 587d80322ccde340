// The losses of scoped rules that are the same for every agent.

import { corrected, insert, replace, unsafe } from "../../edits/fixes.ts";
import type { AgentId } from "../../model/descriptor.ts";
import type { FoundLoss } from "../../model/losses/index.ts";
import type { ScopeOutcome } from "../../model/losses/scope.ts";
import type { AgentModel, Project } from "../../model/project.ts";
import type { Location } from "../../model/report.ts";
import { instructionFiles, reachedPaths } from "../../model/views.ts";
import { applyEdits, type Edit } from "../../snapshot/change.ts";
import { Content } from "../../snapshot/content.ts";
import { nameOf, ROOT } from "../../snapshot/paths.ts";
import type { TextFile } from "../../snapshot/snapshot.ts";
import type { Field } from "../../text/fields.ts";
import { fencedBlock } from "../../text/frontmatter.ts";
import { nearMiss } from "../../text/fuzzy.ts";
import { lineEndOf, linesOf } from "../../text/text.ts";
import { isReadme } from "../audience.ts";
import { foreignLinkTo, foreignReaderOf } from "../foreign-readers.ts";
import type { RepairableMistake } from "../yaml-repair/repair.ts";
import { type RuleFolder, ruleFiles, rulesIn } from "./folders.ts";
import { patternsMeantBy, type RuleHeader, ruleHeaderOf } from "./header.ts";

/** What one tool or another calls the list of patterns. */
const SCOPE_KEYS = ["globs", "glob", "paths", "applyTo", "appliesTo", "apply_to", "fileMatchPattern"];

/** Keys that only the tool which knows this scope key would read. Beside it, they show that the file is that tool's too. */
const COMPANION_KEYS = new Map([
  ["globs", ["alwaysApply", "trigger"]],
  ["fileMatchPattern", ["inclusion"]],
]);

/** A field that holds patterns under a key which is not `key`. */
export function misnamedScope(header: RuleHeader, key: string): Field | undefined {
  return header.fields.find(
    (field) =>
      field.key !== key &&
      (SCOPE_KEYS.includes(field.key) || nearMiss(field.key, [key])) &&
      patternsMeantBy(field).length > 0,
  );
}

export function wrongScopeKey(
  project: Project,
  { path, content }: TextFile,
  field: Field,
  { proper, outcome }: { proper: string; outcome: ScopeOutcome },
): FoundLoss<"wrong-scope-key"> {
  const { snapshot } = project;
  const { key } = field;
  const header = ruleHeaderOf(content);
  const needsKey = ({ id, scopeKeys = [] }: AgentModel): boolean =>
    scopeKeys.includes(key) && !scopeKeys.includes(proper) && reachedPaths(project, id, ROOT).has(path);
  const keepsKey =
    foreignReaderOf(snapshot, path) !== undefined ||
    (COMPANION_KEYS.get(key) ?? []).some((companion) => header.field(companion)) ||
    project.knownAgents.some(needsKey);
  const repair = keepsKey ? copyUnder(proper, field, content.text) : replace(field.keySpan, proper);
  return {
    at: { path, span: field.keySpan },
    data: { key, proper, outcome, keepsKey, link: foreignLinkTo(snapshot, path) },
    fix: header.field(proper) ? undefined : corrected(path, repair),
  };
}

/** A rule that is always on, because the agent does not read its frontmatter. */
export function unreadScope(at: Location, { edits, ...mistake }: RepairableMistake): FoundLoss<"unread-scope"> {
  return { at, data: { mistake, outcome: "always" }, fix: corrected(at.path, edits) };
}

/** Rules that a full-width colon after a key keeps from applying as they were meant to. */
export function* wideColons(project: Project, folder: RuleFolder): Generator<FoundLoss<"unread-scope">> {
  for (const { path, content, activation } of rulesIn(project, folder)) {
    const { text } = content;
    const block = activation.when !== "matched" && text.includes("：") ? fencedBlock(text)?.yaml : undefined;
    const edits = (block ? [...linesOf(text, block)] : []).flatMap(({ start, text: line }) => {
      const [head, key = ""] = /^([A-Za-z]+)：\s*/.exec(line) ?? [];
      return head ? [replace({ start: start + key.length, end: start + head.length }, ": ")] : [];
    });
    const [first] = edits;
    if (!first || folder.activationOf(ruleHeaderOf(Content.of(applyEdits(text, edits)))).when === activation.when)
      continue;
    const span = { start: first.start, end: first.start + 1 };
    yield {
      at: { path, span },
      data: {
        mistake: { kind: "yaml", detail: "wide-character", found: "：", span },
        outcome: activation.when === "always" ? "always" : "never",
      },
      fix: corrected(path, edits),
    };
  }
}

/** The field again under another key, as one string with commas: the form that every agent reads. */
function copyUnder(key: string, field: Field, text: string): Edit | undefined {
  // In a flow map, fields are not lines.
  if (text[field.end - 1] !== "\n") return undefined;
  const indent = /^ */.exec(text.slice(field.start, field.end))?.[0] ?? "";
  const patterns = patternsMeantBy(field).join(",");
  const isPlain = /^[A-Za-z.][\w./*{},-]*$/.test(patterns);
  return insert(field.end, `${indent}${key}: ${isPlain ? patterns : JSON.stringify(patterns)}${lineEndOf(text)}`);
}

/** Rules that are not read because of their names. Notes, and files that the agent's rules point to, are fine. */
export function* wrongSuffixes(
  project: Project,
  id: AgentId,
  folder: RuleFolder,
): Generator<FoundLoss<"wrong-rule-suffix">> {
  const { snapshot } = project;
  for (const file of ruleFiles(project, folder)) {
    if (folder.isRule.test(file.name) || isReadme(file.name, file.content, SCOPE_KEYS)) continue;
    const to = file.name.replace(/(?:[._-]instructions?)?\.mdc?$/i, folder.suffix);
    // Through a linked folder, the file is another agent's, under the name that that one needs.
    if (!snapshot.entry(file.name) || snapshot.entry(to) || isMentioned(project, id, file.name)) continue;
    const path = file.name;
    yield { at: { path }, data: { suffix: folder.suffix, to }, fix: unsafe({ kind: "rename", path, to }) };
  }
}

/** Whether the agent gets this file some other way, or is told of it. */
export function isMentioned(project: Project, id: AgentId, name: string): boolean {
  const real = project.snapshot.resolve(name).path;
  return instructionFiles(project).some(
    ({ path, agents, content }) =>
      agents.some((agent) => agent.id === id) && (path === real || content.text.includes(nameOf(name))),
  );
}
