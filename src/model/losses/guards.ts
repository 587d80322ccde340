import type { ValueMistake } from "../../text/validator.ts";
import type { ConfigMistake } from "./settings.ts";

/** Why a permission rule, or a hook's `if`, does not match what it is meant to. */
export type RuleMistake =
  | "padding"
  | "several"
  | "brackets"
  | "letter-case"
  | "no-tool"
  | "write-path"
  | "not-domain"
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

export type MatcherMistake =
  | "letter-case"
  | "spaces"
  | "commas"
  | "several"
  | "invalid"
  | "rule"
  | "no-name"
  | "removed"
  | "other-name"
  | "server-only"
  | "tool-name";

/** Why the script that a hook or a server names cannot start. */
export type ScriptMistake =
  | {
      readonly kind: "missing-script";
      readonly script: string;
      readonly isUntracked: boolean;
      readonly movedTo?: string;
    }
  | { readonly kind: "script-mode"; readonly script: string }
  | { readonly kind: "script-crlf"; readonly script: string }
  /** A plugin's path that lacks the `variable` for its root. */
  | { readonly kind: "relative-script"; readonly script: string; readonly written: string; readonly variable: string };

/** What becomes of a tool call whose guard cannot start. Undefined where that depends on the machine. */
export type Outcome = "open" | "closed";

/** `owners` are the names of the agents whose form it is. `example` is a matcher that works in this agent. */
export type HookMistake =
  | { readonly kind: "dropped-file"; readonly mistake: ConfigMistake }
  | {
      readonly kind: "unknown-key";
      readonly key: string;
      readonly allowed: readonly string[];
      readonly owners: readonly string[];
    }
  | { readonly kind: "event-spelling"; readonly written: string; readonly owners: readonly string[] }
  | { readonly kind: "outside-hooks" }
  | { readonly kind: "repeated-key"; readonly key: string }
  /** `form` is the list of an event, as this agent takes it. */
  | {
      readonly kind: "shape";
      readonly badValue: ValueMistake;
      readonly form: string;
      readonly owners: readonly string[];
    }
  | { readonly kind: "skipped-type"; readonly type: string }
  /** `written` is the part of the matcher that matches nothing. Unless `isWhole`, the rest works. */
  | {
      readonly kind: "dead-matcher";
      readonly why: MatcherMistake;
      readonly written: string;
      readonly isWhole: boolean;
      readonly proper?: string;
      readonly owners?: readonly string[];
      readonly matcher: string;
      readonly example: string;
      /** The agent's handlers can have an `if`. */
      readonly takesIf: boolean;
    }
  | { readonly kind: "open-matcher"; readonly example: string }
  | { readonly kind: "unused-matcher" }
  | { readonly kind: "misplaced-filter"; readonly key: string }
  | { readonly kind: "false-switch"; readonly key: string }
  | { readonly kind: "dead-condition"; readonly mistake: RuleMistake; readonly proper?: readonly string[] }
  | { readonly kind: "condition-without-tool" }
  | { readonly kind: "words-in-program"; readonly written: string; readonly program: string }
  | { readonly kind: "empty-variable"; readonly name: string; readonly proper?: string }
  | (ScriptMistake & { readonly outcome?: Outcome });

export interface GuardLosses {
  "hook-fault": {
    /** As the agent spells it. Empty for a mistake of the whole file. */
    readonly event: string;
    /** The hook runs before a tool call, and can stop it. */
    readonly isGuard: boolean;
    readonly mistake: HookMistake;
    /** Tells it from the file's other mistakes of its kind. */
    readonly subject: string;
  };
  "dead-permission": {
    readonly list: "allow" | "ask" | "deny";
    readonly written: string;
    readonly mistake: RuleMistake;
    /** The rules that do what it means. */
    readonly proper?: readonly string[];
    /** Another rule does that already, but the agent warns of this one at every start. */
    readonly isCovered?: boolean;
  };
  /** The change has moved a file or a folder out from under the rule that protected it. */
  "moved-from-rule": {
    readonly list: "ask" | "deny";
    readonly written: string;
    readonly from: string;
    readonly to: string;
    readonly proper: string;
  };
}
