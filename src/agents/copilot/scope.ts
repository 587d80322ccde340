import { oncePer } from "../../collections.ts";
import { corrected, replace, unsafe } from "../../edits/fixes.ts";
import { STRICT_YAML } from "../../loading/frontmatter.ts";
import { mistakeInFrontmatter } from "../../loading/frontmatter-mistakes.ts";
import { emptiedGlobs } from "../../loading/scopes/emptied.ts";
import { rulesIn } from "../../loading/scopes/folders.ts";
import { patternsMeantBy } from "../../loading/scopes/header.ts";
import {
  isMentioned,
  misnamedScope,
  unreadScope,
  wideColons,
  wrongScopeKey,
  wrongSuffixes,
} from "../../loading/scopes/losses.ts";
import type { FoundLoss } from "../../model/losses/index.ts";
import type { Loader, Project } from "../../model/project.ts";
import type { Edit } from "../../snapshot/change.ts";
import { childOf, isWithin, nameOf, parentOf } from "../../snapshot/paths.ts";
import { type Field, fieldNamed, pointAt } from "../../text/fields.ts";
import { descriptor } from "./descriptor.ts";
import { deadFormOf, EVERYTHING, INSTRUCTIONS } from "./rules.ts";

export const scopeLosses = {
  "wrong-rule-folder": misplacedRules,
  "wrong-rule-suffix": (project) => wrongSuffixes(project, descriptor.id, INSTRUCTIONS),
  "unread-scope": unreadScopes,
  "wrong-scope-key": wrongKeys,
  "unreadable-patterns": unreadableLists,
  "dead-pattern": deadPatterns,
  "emptied-pattern": (project) => emptiedGlobs(project, INSTRUCTIONS),
} satisfies Loader["losses"];

/** Elsewhere than in .github, files of this name are mostly a collection for others to copy. */
function* misplacedRules(project: Project): Generator<FoundLoss<"wrong-rule-folder">> {
  const { snapshot, isPayload } = project;
  for (const path of snapshot.walk(".github")) {
    if (!INSTRUCTIONS.isRule.test(path) || isWithin(path, INSTRUCTIONS.path) || !snapshot.entry(path)) continue;
    const to = childOf(INSTRUCTIONS.path, nameOf(path));
    if (isPayload(path) || snapshot.entry(to) || isMentioned(project, descriptor.id, path)) continue;
    // VS Code can be told of further folders.
    const editorSettings = snapshot.read(".vscode/settings.json")?.content.text ?? "";
    if (editorSettings.includes("instructionsFilesLocations") && editorSettings.includes(parentOf(path))) continue;
    yield { at: { path }, data: { folder: INSTRUCTIONS.path, to }, fix: unsafe({ kind: "rename", path, to }) };
  }
}

function* wrongKeys(project: Project): Generator<FoundLoss<"wrong-scope-key">> {
  for (const rule of rulesIn(project, INSTRUCTIONS)) {
    if (rule.activation.when !== "always" || rule.field) continue;
    const field = misnamedScope(rule.header, "applyTo");
    if (field && narrows(field)) yield wrongScopeKey(project, rule, field, { proper: "applyTo", outcome: "always" });
  }
}

function* unreadScopes(project: Project): Generator<FoundLoss<"unread-scope">> {
  yield* wideColons(project, INSTRUCTIONS);
  for (const { path, content, header, activation } of rulesIn(project, INSTRUCTIONS)) {
    if (activation.when !== "always" || header.fields.length > 0) continue;
    const mistake = mistakeInFrontmatter(content, STRICT_YAML, ["applyTo"]);
    // Only blank lines above the block have been recorded.
    if (mistake?.detail !== "blank-line") continue;
    const field = fieldNamed(STRICT_YAML.read(content.text.trimStart()).fields, "applyTo");
    if (field && narrows(field)) yield unreadScope({ path, span: mistake.span }, mistake);
  }
}

function narrows(field: Field): boolean {
  const patterns = patternsMeantBy(field);
  return patterns.length > 0 && !patterns.some((pattern) => EVERYTHING.includes(pattern));
}

/** Outside YAML, Copilot takes the rest of the line for one string. */
function isListOnItsLine({ raw }: Field): boolean {
  return /^\[.*\]$|["'],\s*["']/.test(raw);
}

function* unreadableLists(project: Project): Generator<FoundLoss<"unreadable-patterns">> {
  for (const { path, content, header, field, activation } of rulesIn(project, INSTRUCTIONS)) {
    if (!field || header.isYaml) continue;
    const isAlways = activation.when === "always" && narrows(field);
    if (!isAlways && !(activation.when === "matched" && isListOnItsLine(field))) continue;
    const proper = `${field.key}: ${JSON.stringify(patternsMeantBy(field).join(","))}`;
    const isPlain = !field.raw.includes("#") && content.text[field.keySpan.end] === ":";
    const repair = isPlain ? replace({ start: field.keySpan.start, end: field.valueSpan.end }, proper) : undefined;
    yield {
      at: { path, span: pointAt(content.text, field) },
      data: { proper, outcome: isAlways ? "always" : "never" },
      fix: corrected(path, repair),
    };
  }
}

function* deadPatterns(project: Project): Generator<FoundLoss<"dead-pattern">> {
  for (const { path, content, header, field, activation } of rulesIn(project, INSTRUCTIONS)) {
    if (!field || activation.when !== "matched" || (!header.isYaml && isListOnItsLine(field))) continue;
    for (const pattern of new Set(activation.patterns)) {
      const dead = deadFormOf(project.snapshot, pattern);
      if (!dead) continue;
      yield {
        at: { path, span: pointAt(content.text, field) },
        data: { pattern, ...dead },
        fix: corrected(path, rewritten(field, pattern, dead.meant)),
      };
    }
  }
}

function rewritten(field: Field, pattern: string, meant: string): Edit | undefined {
  const start = itemOffsetsOf(field).get(pattern);
  return start === undefined ? undefined : replace({ start, end: start + pattern.length }, meant);
}

const itemOffsetsOf = oncePer(({ raw, valueSpan }: Field): Map<string, number> => {
  const items = [...raw.matchAll(/[^\s"',[\]]+/g)].reverse();
  return new Map(items.map(({ 0: text, index }) => [text, valueSpan.start + index]));
});
