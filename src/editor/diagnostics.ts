import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { type Diagnostic, DiagnosticSeverity, type PublishDiagnosticsParams, Range } from "vscode-languageserver";
import type { Finding } from "../engine/finding.ts";
import { plain } from "../messages/display/plain-text.ts";
import { groupBy } from "../model/group-by.ts";
import { lineAt } from "../text/text.ts";
import type { Page, Scene } from "./scene.ts";

export const SOURCE = "lint-instructions";
export const TOP = Range.create(0, 0, 0, 0);

/** For each open document, and each other file that has a finding. */
export function diagnosticsOf(
  scene: Scene,
  findings: readonly Finding[],
  rulePages: string,
): PublishDiagnosticsParams[] {
  const builtIn = scene.plan.rules.flatMap(({ rule, plugin }) => (plugin ? [] : rule.name));
  const pages = new Map(builtIn.map((rule) => [rule, { href: pathToFileURL(join(rulePages, `${rule}.md`)).href }]));
  const diagnosticOf = (finding: Finding, page: Page): Diagnostic => ({
    // A finding about a whole file has no length, and would hardly be seen.
    range: page.document && !finding.frame ? page.rangeOf(lineAt(page.text, 0)) : rangeIn(page, finding),
    severity: finding.severity === "error" ? DiagnosticSeverity.Error : DiagnosticSeverity.Warning,
    source: SOURCE,
    code: finding.rule,
    codeDescription: pages.get(finding.rule),
    message: [finding.message, finding.help].filter(Boolean).map(plain).join("\n"),
    relatedInformation: finding.related
      .filter(({ path }) => scene.hasFile(path))
      .map(({ path }) => ({
        location: { uri: scene.uriOf(path), range: TOP },
        message: scene.say.related(),
      })),
  });
  const marks = [...findings, ...counterpartsOf(scene, findings)];
  const closed = groupBy(marks, ({ path }) => path).filter(([{ path }]) => !scene.openAt(path).length);
  return [
    ...scene.open.map((page) => ({
      uri: page.uri,
      version: page.version ?? undefined,
      diagnostics: marks.filter(({ path }) => path === page.path).map((finding) => diagnosticOf(finding, page)),
    })),
    ...closed.map((own) => {
      const page = scene.pageAt(own[0].path);
      return { uri: page.uri, diagnostics: own.map((finding) => diagnosticOf(finding, page)) };
    }),
  ];
}

/** One for each rule and file, and none where the rule has a finding of its own. */
function counterpartsOf({ say }: Scene, findings: readonly Finding[]): Finding[] {
  const marked = new Set(findings.map(({ rule, path }) => `${rule} ${path}`));
  return findings.flatMap((finding) =>
    (finding.counterparts ?? [])
      .filter(({ path }) => !marked.has(`${finding.rule} ${path}`) && marked.add(`${finding.rule} ${path}`))
      .map((place) => ({ ...finding, ...place, message: say.elsewhere(finding), related: [{ path: finding.path }] })),
  );
}

export function rangeIn(page: Page, { line, column, endLine, endColumn }: Finding): Range {
  return page.rangeOf({ start: page.offsetOfColumn(line, column), end: page.offsetOfColumn(endLine, endColumn) });
}
