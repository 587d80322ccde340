import type { Finding } from "../engine/finding.ts";
import type { LintResult } from "../engine/result.ts";
import type { LoadsResult } from "../loads/loads.ts";
import { plainJson } from "../messages/display/plain-text.ts";
import { uncheckedPathsOf } from "./findings.ts";

const FORMAT_VERSION = 1;

export function json(result: LintResult): string {
  const unchecked = uncheckedPathsOf(result);
  return plainJson({
    version: FORMAT_VERSION,
    findings: result.findings.map(jsonOf),
    fixed: result.fixed.map(jsonOf),
    unchecked: unchecked.length ? unchecked : undefined,
    patch: result.patch,
    leftOutOfPatch: result.leftOutOfPatch,
  });
}

function jsonOf(finding: Finding): Finding {
  const { rule, severity, path, line, column, endLine, endColumn, message, help, related, fix } = finding;
  return { rule, severity, path, line, column, endLine, endColumn, message, help, related, fix };
}

export function loadsJson(result: LoadsResult): string {
  return plainJson({ version: FORMAT_VERSION, ...result });
}
