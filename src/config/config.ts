import type { Severity } from "../engine/rule.ts";
import type { LanguageId } from "../messages/language.ts";
import type { AgentId } from "../model/descriptor.ts";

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
  /** Configs that this one builds on: paths from the config file, or package names. Later ones win. */
  readonly extends?: string | readonly string[];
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
  /** Directives in files silence nothing. */
  readonly noInlineConfig?: boolean;
  /** The language of messages. By default English, but a terminal follows the locale. */
  readonly lang?: LanguageId;
  /** Modules whose default export is an array of rules: paths from the config file, or package names. */
  readonly plugins?: readonly string[];
}

/** Gives a config its types. */
export function defineConfig(config: Config): Config {
  return config;
}

/** One config as it was read, not yet checked. */
export interface ConfigLayer {
  readonly value: unknown;
  /** What to call it in a message. */
  readonly name: string;
  /** The absolute path from which its plugins, and what it extends, are resolved. */
  readonly file: string;
}

/** A config whose `value` has all that it extends merged in. */
export interface FoundConfig extends ConfigLayer {
  /** The configs that it extends, followed by the config itself. */
  readonly layers: readonly ConfigLayer[];
  /** The absolute path of every file that it depends on, except modules that a script imports. */
  readonly files: readonly string[];
  /** Whether one of the layers is a script, or names a plugin. */
  readonly runsCode: boolean;
  /** The scripts and plugins that were left out, because they are not trusted. */
  readonly skippedCode: readonly string[];
}

export const DEFAULT_PAYLOAD_DIRS: readonly string[] = [
  "node_modules",
  "vendor",
  "third_party",
  "templates",
  "fixtures",
  "__fixtures__",
];
