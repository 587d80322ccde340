// SARIF 2.1.0, for code scanning.
import type { Finding } from "../engine/finding.ts";
import type { LintResult } from "../engine/result.ts";
import type { Rule } from "../engine/rule.ts";
import { VERSION } from "../version.ts";
import { plainJson } from "./plain-text.ts";

const SCHEMA = "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json";
const LEVELS = { error: "error", warn: "warning", off: "none" } as const;

export function sarif({ findings, rules = [] }: LintResult): string {
  const reported = rules.filter(({ name }) => findings.some(({ rule }) => rule === name));
  const driver = { name: "lint-instructions", version: VERSION, rules: reported.map(descriptorOf) };
  const results = findings.map((finding) =>
    resultOf(
      finding,
      reported.findIndex(({ name }) => name === finding.rule),
    ),
  );
  return plainJson({
    $schema: SCHEMA,
    version: "2.1.0",
    runs: [{ tool: { driver }, columnKind: "utf16CodeUnits", results }],
  });
}

function descriptorOf({ name, severity, docs: { summary, why = summary, fix } }: Rule): object {
  const help = fix ? `${why}\n\nFix: ${fix}` : why;
  return {
    id: name,
    shortDescription: { text: summary },
    fullDescription: { text: why },
    help: { text: help, markdown: help },
    defaultConfiguration: { level: LEVELS[severity] },
  };
}

function resultOf({ rule, severity, path, line, column, message, help, related }: Finding, ruleIndex: number): object {
  const region = { startLine: line, startColumn: column };
  return {
    ruleId: rule,
    ruleIndex,
    level: LEVELS[severity],
    // Square brackets would make a link of users' text.
    message: { text: `${message}.${help && ` ${help}`}`.replace(/[[\]]/g, "\\$&") },
    locations: [{ physicalLocation: { artifactLocation: artifactAt(path), region } }],
    relatedLocations: related.map((other, id) => ({
      id,
      physicalLocation: { artifactLocation: artifactAt(other.path) },
    })),
  };
}

function artifactAt(path: string): object {
  return { uri: Buffer.from(path).toString().split("/").map(encodeURIComponent).join("/"), uriBaseId: "%SRCROOT%" };
}
