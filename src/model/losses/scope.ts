import type { FrontmatterMistake } from "./frontmatter.ts";

/** What becomes of a rule whose scope the agent does not get. */
export type ScopeOutcome = "always" | "never";

/** The ways to write a pattern that matches nothing. */
export type DeadForm =
  "leading-dot" | "leading-slash" | "folder" | "unquoted-list" | "spaces" | "backslash" | "extglob" | "brackets";

export interface ScopeLosses {
  /** The rule is always on, because its frontmatter is not read. */
  "unread-scope": { readonly mistake: FrontmatterMistake; readonly outcome: ScopeOutcome };
  /** The scope stands under `key`, and the agent knows only `proper`. */
  "wrong-scope-key": {
    readonly key: string;
    readonly proper: string;
    readonly outcome: ScopeOutcome;
    /** Another tool may need `key`, so the fix adds `proper` beside it. */
    readonly keepsKey: boolean;
    /** The symlink by which another tool finds the file. */
    readonly link?: string;
  };
  /** `key` is needed, and holds no pattern. */
  "no-patterns": { readonly key: string; readonly outcome: ScopeOutcome };
  "only-exclusions": { readonly key: string };
  /** The list of patterns is not YAML. `proper` is the field as it should be written. */
  "unreadable-patterns": { readonly proper: string; readonly outcome: ScopeOutcome };
  "dead-pattern": {
    readonly isOfSkill?: boolean;
    readonly pattern: string;
    readonly form: DeadForm;
    readonly meant?: string;
  };
  /** The change deletes or moves the last file that the pattern matched. */
  "emptied-pattern": {
    readonly isOfSkill?: boolean;
    readonly pattern: string;
    readonly lastMatch: string;
    readonly movedTo?: string;
  };
  /** A scoped rule imports a file, which arrives whatever is opened. */
  "import-outside-scope": { readonly imported: string };
  /** A file that is always sent imports a scoped rule. */
  "scoped-rule-imported": { readonly imported: string };
  "wrong-rule-suffix": { readonly suffix: string; readonly to: string };
  "wrong-rule-folder": { readonly folder: string; readonly to: string };
}
