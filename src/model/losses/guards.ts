import type { Change } from "../../snapshot/change.ts";
import type { Violation } from "../../text/validator.ts";

/** `isNarrow`: it brings about what was surely meant, and no more. */
export interface Cure {
  readonly changes: readonly Change[];
  readonly isNarrow: boolean;
}

/** Why a permission rule, or a hook's `if`, does not match what it is meant to. */
export type RuleMistake =
  | "padding"
  | "several"
  | "brackets"
  | "letter-case"
  | "no-tool"
  | "write-path"
  | "quotes"
  | "parameter"
  | "variable"
  | "backslashes"
  | "braces"
  | "one-slash"
  | "prefix-on-path"
  | "prefix-not-last"
  | "prefix-with-star"
  | "prefix-after-space"
  | "colon-for-space"
  | "across-commands"
  | "regex";

export type MatcherMistake = "letter-case" | "spaces" | "invalid" | "rule" | "no-name" | "removed" | "tool-name";

/** What becomes of a tool call whose guard cannot start. Undefined where that depends on the machine. */
export type Outcome = "open" | "closed";

export type HookFault =
  | { readonly kind: "event-spelling"; readonly written: string }
  | { readonly kind: "outside-hooks" }
  | { readonly kind: "repeated-key"; readonly key: string }
  | { readonly kind: "shape"; readonly violation: Violation }
  /** `written` is the part of the matcher that matches nothing. Unless `isWhole`, the rest works. */
  | {
      readonly kind: "dead-matcher";
      readonly mistake: MatcherMistake;
      readonly written: string;
      readonly isWhole: boolean;
      readonly proper?: string;
    }
  | { readonly kind: "open-matcher" }
  | { readonly kind: "unused-matcher" }
  | { readonly kind: "misplaced-filter"; readonly key: string }
  | { readonly kind: "false-switch"; readonly key: string }
  | { readonly kind: "dead-condition"; readonly mistake: RuleMistake; readonly proper?: readonly string[] }
  | { readonly kind: "condition-without-tool" }
  | {
      readonly kind: "missing-script";
      readonly script: string;
      readonly outcome?: Outcome;
      readonly isUntracked: boolean;
      readonly movedTo?: string;
    }
  | { readonly kind: "script-mode"; readonly script: string; readonly outcome?: Outcome }
  | { readonly kind: "script-crlf"; readonly script: string; readonly outcome?: Outcome }
  | { readonly kind: "relative-script"; readonly script: string; readonly written: string }
  | { readonly kind: "empty-variable"; readonly name: string; readonly proper?: string };

export interface GuardLosses {
  "hook-fault": {
    /** As Claude Code spells it. */
    readonly event: string;
    readonly fault: HookFault;
    /** Tells it from the file's other faults of its kind. */
    readonly subject: string;
    readonly cure?: Cure;
  };
  "dead-permission": {
    readonly list: "allow" | "ask" | "deny";
    readonly written: string;
    readonly mistake: RuleMistake;
    /** The rules that do what it means. */
    readonly proper?: readonly string[];
    readonly changes?: readonly Change[];
  };
}
