import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { type Diagnostic, DiagnosticSeverity, type PublishDiagnosticsParams, Range } from "vscode-languageserver";
import { groupBy } from "../collections.ts";
import type { Finding } from "../engine/finding.ts";
import { plain } from "../messages/display/plain-text.ts";
import { lineAt } from "../text/text.ts";
import type { EditorState, FileView } from "./state.ts";

export const SOURCE = "lint-instructions";
export const TOP = Range.create(0, 0, 0, 0);

/** For each open document, and each other file that has a finding. */
export function diagnosticsOf(
  state: EditorState,
  findings: readonly Finding[],
  rulePages: string,
): PublishDiagnosticsParams[] {
  const builtIn = state.plan.rules.flatMap(({ rule, plugin }) => (plugin ? [] : rule.name));
  const pages = new Map(builtIn.map((rule) => [rule, { href: pathToFileURL(join(rulePages, `${rule}.md`)).href }]));
  const diagnosticOf = (finding: Finding, view: FileView): Diagnostic => ({
    // A finding about a whole file has no length, and would hardly be seen.
    range: view.document && !finding.frame ? view.rangeOf(lineAt(view.text, 0)) : rangeIn(view, finding),
    severity: finding.severity === "error" ? DiagnosticSeverity.Error : DiagnosticSeverity.Warning,
    source: SOURCE,
    code: finding.rule,
    codeDescription: pages.get(finding.rule),
    message: [finding.message, finding.help].filter(Boolean).map(plain).join("\n"),
    relatedInformation: finding.related
      .filter(({ path }) => state.hasFile(path))
      .map(({ path }) => ({
        location: { uri: state.uriOf(path), range: TOP },
        message: state.say.related(),
      })),
  });
  const marks = [...findings, ...counterpartsOf(state, findings)];
  const closed = groupBy(marks, ({ path }) => path).filter(([{ path }]) => !state.openAt(path).length);
  return [
    ...state.open.map((view) => ({
      uri: view.uri,
      version: view.version ?? undefined,
      diagnostics: marks.filter(({ path }) => path === view.path).map((finding) => diagnosticOf(finding, view)),
    })),
    ...closed.map((own) => {
      const view = state.viewAt(own[0].path);
      return { uri: view.uri, diagnostics: own.map((finding) => diagnosticOf(finding, view)) };
    }),
  ];
}

/**
 * Repeats findings in the related files that share the mistake: once per rule and file, unless the rule reports there
 * already.
 */
function counterpartsOf({ say }: EditorState, findings: readonly Finding[]): Finding[] {
  const marked = new Set(findings.map(({ rule, path }) => `${rule} ${path}`));
  return findings.flatMap((finding) =>
    (finding.counterparts ?? [])
      .filter(({ path }) => {
        const key = `${finding.rule} ${path}`;
        if (marked.has(key)) return false;
        marked.add(key);
        return true;
      })
      .map((place) => ({ ...finding, ...place, message: say.elsewhere(finding), related: [{ path: finding.path }] })),
  );
}

export function rangeIn(view: FileView, { line, column, endLine, endColumn }: Finding): Range {
  return view.rangeOf({ start: view.offsetOfColumn(line, column), end: view.offsetOfColumn(endLine, endColumn) });
}
