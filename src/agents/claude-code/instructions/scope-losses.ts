// Rules that are always on, or never on, by mistake.

import { mistakeInFrontmatter } from "../../../loading/frontmatter-mistakes.ts";
import { locationIn } from "../../../loading/opened.ts";
import { unreadScope, wrongScopeKey } from "../../../loading/scopes/losses.ts";
import type { FoundLoss } from "../../../model/losses/index.ts";
import type { Loader, Project } from "../../../model/project.ts";
import type { Location } from "../../../model/report.ts";
import { childOf, isWithin, nameOf } from "../../../snapshot/paths.ts";
import { fieldNamed, pointAt } from "../../../text/fields.ts";
import { lineAt } from "../../../text/text.ts";
import { descriptor, RULE_FOLDERS } from "../descriptor.ts";
import { CLAUDE_YAML, frontmatterOf } from "../frontmatter.ts";
import { scopeOf, writtenPatterns } from "../paths-field.ts";
import type { Loaded } from "./batch.ts";
import { deadPatterns, emptiedPaths, scopesOf } from "./dead-patterns.ts";
import { documentOf } from "./document.ts";
import { importTarget } from "./import-syntax.ts";
import { surveyOf } from "./survey.ts";

const KEY = "paths";
const OTHER_KEYS = ["globs", "glob", "applyTo", "path", "Paths"];
const SCOPE_KEYS = [KEY, ...OTHER_KEYS];
/** How much of a file is searched for one of them, where its frontmatter cannot be read. */
const MAX_SEARCHED_LENGTH = 8192;

export const scopeLosses = {
  "unread-scope": unreadScopes,
  "wrong-scope-key": wrongKeys,
  "no-patterns": emptyFields,
  "only-exclusions": (project) =>
    [...scopesOf(scopedRules(project))]
      .filter(({ patterns }) => patterns.every((pattern) => pattern.startsWith("!")))
      .map((scope) => ({ at: locationIn(scope, pointAt(scope.content.text, scope.field)), data: { key: KEY } })),
  "dead-pattern": (project) => deadPatterns(scopedRules(project)),
  "emptied-pattern": (project) => emptiedPaths(project, scopedRules(project)),
  "import-outside-scope": importsOfScopedRules,
  "scoped-rule-imported": importedScopedRules,
} satisfies Loader["losses"];

function rulesOf(project: Project): Loaded[] {
  return surveyOf(project).files.filter(({ origin, importer }) => origin === "rule" && !importer);
}

function scopedRules(project: Project): Loaded[] {
  return rulesOf(project).filter(({ scope }) => scope);
}

/** The rules that are always on, though their frontmatter is read as it was written. */
function unscopedRules(project: Project): Loaded[] {
  return rulesOf(project).filter(
    ({ scope, content }) => !scope && !mistakeInFrontmatter(content, CLAUDE_YAML, SCOPE_KEYS),
  );
}

function* unreadScopes(project: Project): Generator<FoundLoss<"unread-scope">> {
  for (const rule of rulesOf(project).filter(({ scope }) => !scope)) {
    const mistake = mistakeInFrontmatter(rule.content, CLAUDE_YAML, SCOPE_KEYS);
    const hasScopeKey = new RegExp(`^(?:${SCOPE_KEYS.join("|")})\\s*[:：]`, "m").test(
      rule.content.text.slice(0, MAX_SEARCHED_LENGTH),
    );
    if (mistake && mistake.kind !== "missing" && hasScopeKey)
      yield unreadScope(locationIn(rule, mistake.span), mistake);
  }
}

function* wrongKeys(project: Project): Generator<FoundLoss<"wrong-scope-key">> {
  for (const rule of unscopedRules(project)) {
    const { fields, values } = frontmatterOf(rule.content);
    if (fieldNamed(fields, KEY) || values.alwaysApply === true) continue;
    const narrows = (key: string): boolean => writtenPatterns(values[key]).some((pattern) => !/^[*/]+$/.test(pattern));
    const field = fields.find(({ key }) => OTHER_KEYS.includes(key) && narrows(key));
    if (field) yield wrongScopeKey(project, rule, field, { proper: KEY, outcome: "always" });
  }
}

function* emptyFields(project: Project): Generator<FoundLoss<"no-patterns">> {
  for (const rule of unscopedRules(project)) {
    const { fields, values } = frontmatterOf(rule.content);
    const field = fieldNamed(fields, KEY);
    if (field && !writtenPatterns(values[KEY]).length)
      yield { at: locationIn(rule, field.keySpan), data: { key: KEY, outcome: "always" } };
  }
}

function isInRules({ path, home }: Loaded): boolean {
  return RULE_FOLDERS.some((folder) => isWithin(path, childOf(home, folder)));
}

function atImport(importer: Loaded, offset: number): Location {
  const { text } = importer.content;
  const line = lineAt(text, offset);
  const length = text.slice(offset, line.end).search(/(?<!\\)\s|$/);
  return { path: importer.path, span: { start: offset, end: offset + length } };
}

function* importsOfScopedRules(project: Project): Generator<FoundLoss<"import-outside-scope">> {
  const { files } = surveyOf(project);
  const isImportedBy = ({ path, content, scope }: Loaded, imported: string): boolean =>
    !scope &&
    documentOf(content).signs.some(({ paths }) =>
      paths.some((written) => importTarget(project.snapshot, path, written) === imported),
    );
  for (const file of files) {
    const { importer, sign, path, scope } = file;
    if (!importer?.scope || !sign || scope) continue;
    const arrivesAnyway =
      isInRules(file) || descriptor.guides.includes(nameOf(path)) || files.some((other) => isImportedBy(other, path));
    if (!arrivesAnyway) yield { at: atImport(importer, sign.offset), data: { imported: path } };
  }
}

function* importedScopedRules(project: Project): Generator<FoundLoss<"scoped-rule-imported">> {
  for (const file of surveyOf(project).files) {
    const { importer, sign, path, scope, content } = file;
    if (importer && sign && !scope && isInRules(file) && scopeOf(content))
      yield { at: atImport(importer, sign.offset), data: { imported: path } };
  }
}
