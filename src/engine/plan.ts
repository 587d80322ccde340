import type { WorkingDirectory } from "../messages/command.ts";
import type { Language } from "../messages/language.ts";
import type { AgentId } from "../model/descriptor.ts";
import type { Diff, Step } from "../model/project.ts";
import type { Snapshot } from "../snapshot/snapshot.ts";
import type { Rule, Severity } from "./rule.ts";

export interface Setting {
  readonly severity: Severity;
  readonly fix?: "off" | "safe" | "unsafe";
  readonly options: object;
}

export interface PlannedRule {
  readonly rule: Rule;
  /** The plugin that it comes from. */
  readonly plugin?: string;
  /** Its setting where no override applies. */
  readonly base: Setting;
  /** Whether it is on for any file at all. */
  readonly isOn: boolean;
  settingFor(path: string): Setting;
  /** Each set of options that some file has. Files with equal options share one object. */
  readonly optionSets: readonly object[];
}

/** The staged or committed change that is being linted, with the snapshot from before it. */
export type Revision = Omit<Diff, "base"> & { base(): Snapshot };

/** A config, checked and resolved: all that the engine needs to know of it. */
export interface Plan {
  readonly rules: readonly PlannedRule[];
  /** If undefined, the agents are detected from the files that are present. */
  readonly agents?: readonly AgentId[];
  /** Paths or globs. */
  readonly startDirs: readonly string[];
  readonly language: Language;
  /** The directory from which the user will run the commands that a finding suggests. By default the root. */
  readonly workingDirectory?: WorkingDirectory;
  readonly payloadDirs: readonly string[];
  /** The change that the run is about, if it is about one. */
  readonly revision?: Revision;
  /** Which directives silence findings. "in-base" are those that the files had before `revision`. By default all. */
  readonly directives?: "all" | "in-base" | "none";
  readonly isUntrusted?: boolean;
  readonly history?: readonly Step[];
  isIgnored(path: string): boolean;
}
