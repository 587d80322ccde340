// The public API. Whatever is exported here is kept for good.

import type { LintResult } from "./engine/result.ts";
import type { LoadsResult } from "./loads/loads.ts";
import type { CommonOptions, FixOptions, LintOptions, LoadsOptions } from "./session/options.ts";
import { openSessionAt, type Session } from "./session/session.ts";

export { type Config, defineConfig } from "./config/config.ts";
export type { Finding } from "./engine/finding.ts";
export { LintInstructionsError } from "./errors.ts";
export * from "./kit.ts";
export type { AgentLoads } from "./loads/loads.ts";
export type { FixOptions, LintOptions, LintResult, LoadsOptions, LoadsResult, Session };

/** Lints a repository, and writes nothing. */
export async function lint(options: LintOptions = {}): Promise<LintResult> {
  return (await openSessionAt(options, options.paths?.[0])).lint(options);
}

/** Lints a repository and repairs what it can. */
export async function fix(options: FixOptions = {}): Promise<LintResult> {
  return (await openSessionAt(options, options.paths?.[0])).fix(options);
}

/** What each agent loads when it starts in a directory, and why not the rest. */
export async function loads(options: LoadsOptions = {}): Promise<LoadsResult> {
  return (await openSessionAt(options, options.dir ?? ".")).loads(options);
}

/** Keeps a repository open, for many questions about text that may not be saved yet. */
export function openSession(options: CommonOptions = {}): Promise<Session> {
  return openSessionAt(options);
}
