// The public API. Whatever is exported here is kept for good.
import { check } from "./api/check.ts";
import { findLoads } from "./api/loads.ts";
import type { FixOptions, LintOptions, LoadsOptions } from "./api/options.ts";
import type { LoadsResult } from "./engine/loads.ts";
import type { LintResult } from "./engine/result.ts";

export { type Config, defineConfig } from "./config/config.ts";
export type { Finding } from "./engine/finding.ts";
export type { AgentLoads } from "./engine/loads.ts";
export { LintInstructionsError } from "./errors.ts";
export * from "./kit.ts";
export type { FixOptions, LintOptions, LintResult, LoadsOptions, LoadsResult };

/** Lints a repository, and writes nothing. */
export function lint(options: LintOptions = {}): Promise<LintResult> {
  return check(options, false);
}

/** Lints a repository and repairs what it can. */
export function fix(options: FixOptions = {}): Promise<LintResult> {
  return check(options, true);
}

/** What each agent loads when it starts in a directory, and why not the rest. */
export function loads(options: LoadsOptions = {}): Promise<LoadsResult> {
  return findLoads(options);
}
