import type { Finding } from "../engine/finding.ts";
import type { LoadsResult } from "../engine/loads.ts";
import type { LintResult } from "../engine/result.ts";
import { plainJson } from "./plain-text.ts";

const FORMAT_VERSION = 1;

export function json({ findings, fixed, patch }: LintResult): string {
  const published = ({ frame: _frame, repair: _repair, ...fields }: Finding): Finding => fields;
  return plainJson({ version: FORMAT_VERSION, findings: findings.map(published), fixed: fixed.map(published), patch });
}

export function loadsJson({ start, agents }: LoadsResult): string {
  return plainJson({
    version: FORMAT_VERSION,
    start,
    agents: agents.map(({ subagentFiles: _files, ...fields }) => fields),
  });
}
