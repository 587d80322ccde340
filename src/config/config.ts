import type { Severity } from "../engine/rule.ts";
import type { LanguageId } from "../messages/language.ts";
import type { AgentId } from "../model/agent-id.ts";

export interface RuleOptions {
  /** Turns the rule's fixes off, or has them count as safe or as unsafe. */
  readonly fix?: "off" | "safe" | "unsafe";
  readonly [option: string]: unknown;
}

export type RuleSetting = Severity | readonly [Severity] | readonly [Severity, RuleOptions];

export interface Override {
  readonly files: readonly string[];
  readonly rules: Readonly<Record<string, RuleSetting>>;
}

/** Paths and globs are relative to the repository's root. */
export interface Config {
  readonly $schema?: string;
  readonly preset?: "recommended" | "strict";
  /** By default Claude Code, Codex, and any agent whose own files are present. */
  readonly agents?: readonly AgentId[];
  /** Where people and CI start agents. */
  readonly startDirs?: readonly string[];
  readonly ignore?: readonly string[];
  /** Names of folders whose files are data, not instructions. Replaces the default list. */
  readonly payloadDirs?: readonly string[];
  readonly rules?: Readonly<Record<string, RuleSetting>>;
  readonly overrides?: readonly Override[];
  /** The language of messages. By default English, but a terminal follows the locale. */
  readonly lang?: LanguageId;
  /** Modules whose default export is an array of rules: paths from the config file, or package names. */
  readonly plugins?: readonly string[];
}

/** Gives a config its types. */
export function defineConfig(config: Config): Config {
  return config;
}

/** A config as it was found, not yet checked. */
export interface FoundConfig {
  readonly value: unknown;
  /** What to call it in a message. */
  readonly name: string;
  /** The absolute path from which its plugins are resolved. */
  readonly file: string;
}

export const DEFAULT_PAYLOAD_DIRS: readonly string[] = [
  "node_modules",
  "vendor",
  "third_party",
  "templates",
  "fixtures",
  "__fixtures__",
];
