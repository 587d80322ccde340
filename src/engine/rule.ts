import type { AgentId } from "../model/descriptor.ts";
import type { Project } from "../model/project.ts";
import type { Messages, Report, TemplateReport } from "../model/report.ts";
import type { Snapshot } from "../snapshot/snapshot.ts";
import type { Schema } from "../text/validator.ts";
import type { DirectiveUse } from "./directives.ts";

export type Severity = "error" | "warn" | "off";

/** A small repository, by path. */
export type Example = Readonly<
  Record<string, string | { readonly symlink: string } | { readonly base64: string } | { readonly executable: string }>
>;

export interface RuleDocs {
  /** What holds in a healthy repository, in one sentence. */
  readonly summary: string;
  /** What is lost otherwise. A built-in rule has this and `fix` on its page in docs/rules instead. */
  readonly why?: string;
  /** What the fix does, and whether it is safe. */
  readonly fix?: string;
  readonly bad?: Example;
  readonly good?: Example;
  /** The rule is about a change: `bad` is bad only as a commit on top of `good`. */
  readonly isAboutChange?: boolean;
  /** The config under which the examples hold, if they need one. */
  readonly config?: Readonly<Record<string, unknown>>;
  /** Ids of recorded cases, or other sources. */
  readonly evidence?: readonly string[];
}

export interface RuleContext<Options> {
  readonly snapshot: Snapshot;
  readonly project: Project;
  readonly options: Options;
  /** @internal Filled only for a rule that has `runsLast`. */
  readonly directives: readonly DirectiveUse[];
}

/** The changes that make the hook run a rule, besides those to files that the built-in rules and the loaders look at. */
export interface Triggers {
  /** Globs from the root. */
  readonly paths?: readonly string[];
  /** Any file that an agent's file names, when a commit deletes it or changes its mode. */
  readonly mentioned?: boolean;
}

export interface Rule<Options extends object = object, Table extends Messages = Messages> {
  /** Lower-case words joined by dashes. A plugin's may have a prefix, as in `team/has-owner`. */
  readonly name: string;
  /** The default severity, which the config may override. */
  readonly severity: Severity;
  /** The safest kind of fix that it offers. */
  readonly fixable?: "safe" | "unsafe";
  readonly docs: RuleDocs;
  /** The rule runs only where one of these agents is in use. */
  readonly agents?: readonly AgentId[];
  /** A plugin's rule that declares none is run for every commit. */
  readonly triggers?: Triggers;
  readonly options?: {
    /** A JSON Schema for each option. */
    readonly schema: { readonly [Key in keyof Options]: Schema };
    readonly defaults: Options;
    /** What the strict preset changes. */
    readonly strict?: Partial<Options>;
  };
  readonly messages?: Table;
  /** Must be pure: it runs again to check each fix, and when a file that it asked for has been fetched. */
  check(context: RuleContext<Options>): Iterable<Report | TemplateReport<NoInfer<Table>>>;
  /** Names of files that this rule looks for on disk even when the index is linted. */
  personalFiles?(options: Options): readonly string[];
  /** A fix that would give this rule a new finding is dropped, even if that is only a warning. */
  readonly vetoesFixes?: boolean;
  /** A finding of this rule is taken to cause the file's other findings. Those are hidden, and no fix edits the file. */
  readonly speaksForFile?: boolean;
  /**
   * @internal Rules that may report the same mistake. A finding of this rule hides theirs if it is at least as severe, and
   * has the same subject, span or related file. No span means the whole file. Findings in different files match if both
   * relate to the same missing file.
   */
  readonly supersedes?: readonly string[];
  /** @internal A built-in rule that has no Japanese yet. Without this, the build asks for it. */
  readonly isEnglishOnly?: true;
  /** @internal The rule also reports on templates and fixtures, unless the config ignores them. */
  readonly reportsPayload?: boolean;
  /** @internal The rule checks which directives were used, so it runs after all others. */
  readonly runsLast?: boolean;
}

/** Gives a rule its types. */
export function defineRule<Options extends object = Record<string, never>, Table extends Messages = Messages>(
  rule: Rule<Options, Table>,
): Rule<Options> & { readonly messages?: Table } {
  // Only the rule and its translations need the types of its templates' data.
  return rule as unknown as Rule<Options> & { readonly messages?: Table };
}

/** @internal The schema of a rule's whole options object. */
export function optionsSchemaOf(rule: Rule): Schema & { properties: Record<string, Schema> } {
  const fix = {
    enum: ["off", "safe", "unsafe"],
    description: "Turns the rule's fixes off, or has them count as safe or as unsafe.",
  };
  return { type: "object", additionalProperties: false, properties: { ...rule.options?.schema, fix } };
}
