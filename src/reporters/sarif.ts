// SARIF 2.1.0, for code scanning.

import { createHash } from "node:crypto";
import type { Finding, Range } from "../engine/finding.ts";
import type { LintResult } from "../engine/result.ts";
import type { Rule } from "../engine/rule.ts";
import { plainJson } from "../messages/display/plain-text.ts";
import { JOINS } from "../messages/joins.ts";
import { ENGLISH, type Language, summaryOf } from "../messages/language.ts";
import { VERSION } from "../version.ts";
import { docsWithProse } from "./rule-prose.ts";

const SCHEMA = "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json";
const LEVELS = { error: "error", warn: "warning", off: "none" } as const;

export function sarif({ findings, rules = [], language = ENGLISH }: LintResult): string {
  const reported = rules.filter(({ name }) => findings.some(({ rule }) => rule === name));
  const driver = {
    name: "lint-instructions",
    version: VERSION,
    rules: reported.map((rule) => descriptorOf(rule, language)),
  };
  const counts = new Map<string, number>();
  const results = findings.map((finding) => {
    const { id = "", rule } = finding;
    counts.set(id, (counts.get(id) ?? 0) + 1);
    // The fingerprint survives moved lines and reworded messages. Findings with the same id are told apart by their order.
    const fingerprint = `${createHash("sha256").update(id).digest("hex").slice(0, 32)}:${counts.get(id)}`;
    const ruleIndex = reported.findIndex(({ name }) => name === rule);
    return {
      ruleId: rule,
      ruleIndex,
      ...resultOf(finding, language),
      // GitHub reads only the second.
      partialFingerprints: { "finding/v1": fingerprint, primaryLocationLineHash: fingerprint },
    };
  });
  return plainJson({
    $schema: SCHEMA,
    version: "2.1.0",
    runs: [{ tool: { driver }, columnKind: "utf16CodeUnits", results }],
  });
}

function descriptorOf(rule: Rule, language: Language): object {
  const summary = summaryOf(rule, language);
  const { name, severity } = rule;
  const docs = docsWithProse(rule);
  const why = withoutRelativeLinks(docs.why ?? summary);
  const help = docs.fix ? `${why}\n\nFix: ${withoutRelativeLinks(docs.fix)}` : why;
  return {
    id: name,
    shortDescription: { text: summary },
    fullDescription: { text: why },
    help: { text: help, markdown: help },
    defaultConfiguration: { level: LEVELS[severity] },
  };
}

/** Relative links lead to other pages of the manual, which a viewer of the report does not have. */
function withoutRelativeLinks(markdown: string): string {
  const codeOrLink = /(`+)[^`].*?\1|\[([^[\]]*)\]\((?!https?:)[^()\s]*\)/gs;
  return markdown.replace(codeOrLink, (whole, _ticks, label) => label ?? whole);
}

function resultOf(finding: Finding, language: Language): object {
  const { sentences, stopped } = JOINS.in(language);
  const { severity, path, message, help, related } = finding;
  return {
    level: LEVELS[severity],
    message: sarifMessage(sentences([stopped(message), help])),
    locations: [{ physicalLocation: { artifactLocation: artifactAt(path), region: regionOf(finding) } }],
    relatedLocations: related.map((other, id) => ({
      id,
      physicalLocation: { artifactLocation: artifactAt(other.path) },
    })),
    fixes: fixesOf(finding),
  };
}

/** SARIF can only replace text in a file that is there. */
function fixesOf({ changes = [], fix, repair = "" }: Finding): object[] | undefined {
  const edited = changes.filter((change) => change.kind === "edit");
  if (!edited.length || edited.length < changes.length) return undefined;
  const artifactChanges = edited.map(({ path, edits }) => ({
    artifactLocation: artifactAt(path),
    replacements: edits.map((edit) => ({ deletedRegion: regionOf(edit), insertedContent: { text: edit.text } })),
  }));
  return [{ description: sarifMessage(repair), artifactChanges, properties: { safety: fix } }];
}

/** Square brackets would make a link of users' text, and braces a placeholder. */
function sarifMessage(text: string): object {
  return { text: text.replace(/[[\]\\]/g, "\\$&").replace(/[{}]/g, "$&$&") };
}

function regionOf({ line, column, endLine, endColumn }: Range): object {
  return { startLine: line, startColumn: column, endLine, endColumn };
}

function artifactAt(path: string): object {
  return { uri: Buffer.from(path).toString().split("/").map(encodeURIComponent).join("/"), uriBaseId: "%SRCROOT%" };
}
