import type { Edit } from "../../snapshot/change.ts";
import type { Violation } from "../../text/validator.ts";
import type { Location } from "../location.ts";
import type { CutValue, FrontmatterFault } from "./frontmatter.ts";

/** What an agent does with a subagent that has a fault. */
export type Consequence =
  | "skipped"
  /** The agent itself exits. */
  | "stops-agent"
  /** It loads with only some of its fields, */
  | "partial"
  /** or with none, */
  | "unread"
  /** and so with every tool. */
  | "every-tool"
  | "undescribed";

/** Why a name or a description is not taken. */
export type TextProblem =
  | { readonly kind: "missing" | "empty" | "dash" | "colon" | "not-slug" }
  | { readonly kind: "not-text"; readonly type: "list" | "map" | "number" | "boolean" }
  | { readonly kind: "too-long"; readonly limit: number };

/** A name that a subagent could have, and that no neighbour has. */
export interface Naming {
  readonly name: string;
  /** The field, as it would stand in the file. */
  readonly line: string;
  readonly edit?: Edit;
}

/** A key as it is written, and the edit that corrects it. */
export interface Misspelling {
  readonly key: string;
  readonly edit: Edit;
}

export interface DeadTool {
  readonly text: string;
  readonly kind: "letter-case" | "removed" | "withheld" | "keyword" | "malformed" | "near-miss" | "foreign";
  /** The entry as it was probably meant, and the edit that writes it. */
  readonly proper?: string;
  readonly edit?: Edit;
}

interface Consequential {
  readonly consequence: Consequence;
  /** The file stands in another agent's folder, and so is written for that one. */
  readonly isBorrowed?: boolean;
}

export interface SubagentLosses {
  "subagent-block": Consequential & { readonly fault: FrontmatterFault };
  /** `character` only looks like a part of TOML's syntax. The edits double backslashes that start no escape. */
  "subagent-toml": { readonly isBackslash: boolean; readonly character?: string; readonly edits?: readonly Edit[] };
  /** A config names a file for it that is not there. `proper` is set if the path was written from the wrong folder. */
  "subagent-layer": { readonly name: string; readonly written: string; readonly proper?: string; readonly edit?: Edit };
  "subagent-too-large": { readonly limit: number };
  /** A value of the wrong form. The edit writes it as a list, or in quotes. */
  "subagent-shape": Consequential & { readonly violation: Violation; readonly edit?: Edit };
  "subagent-prompt": { readonly key: string; readonly problem: TextProblem; readonly misspelt?: Misspelling };
  /** YAML that only the agent's own repair makes readable. `unasked` are tools that the repair takes from a comment. */
  "subagent-lax-yaml": {
    readonly isIndent: boolean;
    readonly unasked: readonly string[];
    readonly edits?: readonly Edit[];
  };

  "subagent-name": Consequential & {
    readonly problem: TextProblem;
    readonly misspelt?: Misspelling;
    readonly naming?: Naming;
  };
  "subagent-description": Consequential & { readonly problem: TextProblem; readonly misspelt?: string };
  "subagent-twin": {
    /** Where the one with the better claim has that name. */
    readonly original: Location;
    readonly name: string;
    readonly others: readonly string[];
    readonly naming?: Naming;
  };

  "subagent-wildcard": {
    readonly outcome: "skipped" | "unread" | "unlisted" | "cannot-start" | "broken-list" | "every-tool";
    /** Without it, the frontmatter would be valid YAML. */
    readonly isOnlyYamlFault: boolean;
    readonly removal?: Edit;
  };
  /** `kept` are the tools that it was meant not to get. None means that it gets every tool. */
  "subagent-tools-key": {
    readonly key: string;
    readonly proper: string;
    readonly kept: readonly string[];
    /** Undefined if another field is meant for the same key. */
    readonly edit?: Edit;
    /** The entries that would name no tool under the proper key, and whether that is all of them. */
    readonly lost: readonly string[];
    readonly losesAll: boolean;
  };
  "subagent-not-denied": { readonly entries: readonly DeadTool[] };
  "subagent-star-denied": object;
  "subagent-all-denied": object;
  /** `removal` is set if its list only says "all" in some word. */
  "subagent-cannot-start": { readonly entries: readonly DeadTool[]; readonly removal?: Edit };
  "subagent-no-tools": { readonly isBlank: boolean };
  "subagent-dead-tool": DeadTool & {
    /** The entry without its arguments. */
    readonly tool: string;
    readonly key: string;
    readonly outcome: "dropped" | "may-not-start" | "skipped";
    readonly removal?: Edit;
    /** Some of the agent's own names. */
    readonly examples: readonly string[];
  };

  "subagent-cut-description": CutValue;
  "subagent-ignored-value": { readonly raw: string; readonly violation: Violation };
  "subagent-model": { readonly model: string; readonly meant: string };
  /** An entry of `skills` that it starts without. `skill` is the file that is meant. */
  "subagent-preload": {
    readonly entry: string;
    readonly why: "manual" | "scoped" | "miswritten" | "elsewhere" | "star" | "map";
    readonly skill?: string;
    readonly proper?: string;
    readonly edit?: Edit;
  };
  /** `isTaken`: the key that is meant stands there too. */
  "subagent-key": {
    readonly key: string;
    readonly meant?: string;
    readonly isTaken: boolean;
    readonly isSkipped: boolean;
    readonly edit?: Edit;
  };
}
