import type { Config } from "../config/config.ts";
import type { Finding } from "../engine/finding.ts";
import type { Severity } from "../engine/rule.ts";
import type { LanguageId } from "../messages/language.ts";
import type { AgentId } from "../model/descriptor.ts";
import type { StagedDiff } from "../watch/cache.ts";
import type { Edits } from "../watch/watch.ts";

export interface CommonOptions {
  /** Any directory of the repository. By default the current one. */
  readonly cwd?: string;
  /** A config, or the path of its file. By default the repository's own. */
  readonly config?: Config | string;
  /** The language of messages, which wins over the config's `lang`. By default English. */
  readonly lang?: LanguageId;
  /**
   * For files that someone else wrote. No script or plugin runs. With `since` or `staged`, the config and the
   * directives are those from before the change; without, the repository's config and directives count for nothing.
   */
  readonly untrusted?: boolean;
  /** @internal Which scripts and plugins may run. "committed" holds for the rest of the process. By default any. */
  readonly configCode?: "any" | "committed" | "none";
  /** @internal The language if neither `lang` nor the config names one. */
  readonly defaultLang?: LanguageId;
}

export interface LintOptions extends CommonOptions {
  /** Limits the findings to those that involve these files or directories. Relative to `cwd`. */
  readonly paths?: readonly string[];
  /** Lints the index, and reports only what the staged changes involve or cause. */
  readonly staged?: boolean;
  /** Reports only what the changes since the merge base with this ref involve or cause. */
  readonly since?: string;
  /** The agents to check for, as the config's `agents`. */
  readonly agents?: readonly AgentId[];
  /** Also asks git's history for references that went stale earlier. The clone must be complete. */
  readonly history?: boolean;
  /** Severities that win over the config. */
  readonly rules?: Readonly<Record<string, Severity>>;
}

export interface FixOptions extends LintOptions {
  /** Also applies the unsafe fixes. */
  readonly unsafe?: boolean;
  /** With `staged`: fixes the index as well as the working tree. */
  readonly restage?: boolean;
  /** Writes nothing, and gives the fixes as `patch`. */
  readonly dryRun?: boolean;
  /** @internal Leaves warnings alone, as `--quiet` does not show them. */
  readonly errorsOnly?: boolean;
  /** @internal Applies only the fixes of these findings. */
  readonly only?: (finding: Finding) => boolean;
  /** @internal More warnings than this will stop the commit. */
  readonly maxWarnings?: number;
  /** @internal The staged changes and the cache, if the entry script has already read them. */
  readonly stagedDiff?: StagedDiff;
  /** @internal If an agent's tool call can matter, reports what `HEAD` did not have. Nothing is fixed. */
  readonly edits?: Edits;
}

export interface LoadsOptions extends CommonOptions {
  /** Where the agents start, relative to `cwd`. */
  readonly dir?: string;
  /** By default those in use. */
  readonly agents?: readonly AgentId[];
  /** A file that the agents then open, relative to `cwd`. */
  readonly read?: string;
  /** Folders that they are given as plugins, relative to `cwd`. */
  readonly plugins?: readonly string[];
  /** Describes the index, and says what the staged changes do to each agent. */
  readonly staged?: boolean;
  /** Says what the changes since the merge base with this ref do to each agent. */
  readonly since?: string;
}
