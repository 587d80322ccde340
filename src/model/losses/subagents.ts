import type { Location } from "../report.ts";
import type { FieldLoss } from "./definitions.ts";

/** An entry of a list of tools that names none. */
export interface DeadTool {
  readonly text: string;
  readonly kind: "letter-case" | "removed" | "withheld" | "keyword" | "malformed" | "near-miss" | "foreign";
  /** The entry as it was probably meant. */
  readonly proper?: string;
}

/** The entries as they were probably meant, and those of them that the fix corrects. */
interface Corrections {
  readonly meant: readonly string[];
  readonly corrected: readonly DeadTool[];
}

export interface SubagentLosses {
  "subagent-block": FieldLoss;
  "subagent-toml": FieldLoss;
  "subagent-too-large": FieldLoss;
  /** A value of the wrong form, for which the agent refuses the file. */
  "subagent-shape": FieldLoss;
  /** A value of the wrong form in `tools`, for which the agent refuses the file. */
  "subagent-tools-shape": FieldLoss;
  /** The file works for the program that it was written for, and this one refuses it. */
  "subagent-second-reader": FieldLoss;
  /** A required field, other than the name and the description, has no text. */
  "subagent-prompt": FieldLoss;
  "subagent-name": FieldLoss;
  "subagent-description": FieldLoss;
  "subagent-cut-description": FieldLoss;
  "subagent-ignored-value": FieldLoss;
  "subagent-key": FieldLoss;

  /** A config names a file for it that is not there. `proper` is set if the path was written from the wrong folder. */
  "subagent-layer": { readonly name: string; readonly written: string; readonly proper?: string };
  /** YAML that only the agent's own repair makes readable. `unasked` are tools that the repair takes from a comment. */
  "subagent-lax-yaml": { readonly isIndent: boolean; readonly unasked: readonly string[] };
  "subagent-twin": {
    /** Where the subagent that should keep the name declares it. */
    readonly original: Location;
    readonly name: string;
    readonly others: readonly string[];
    /** The name of its file. */
    readonly stem: string;
  };
  "subagent-wildcard": {
    readonly outcome: "skipped" | "unread" | "unlisted" | "cannot-start" | "broken-list" | "every-tool";
    /** Without the `*`, the frontmatter would be valid YAML. */
    readonly isOnlyYamlMistake: boolean;
  };
  /** `kept` are the tools that it was meant not to get. None means that it gets every tool. */
  "subagent-tools-key": {
    readonly key: string;
    readonly proper: string;
    readonly kept: readonly string[];
    /** Another field is meant for the same key. */
    readonly isTaken: boolean;
    /** The entries that would name no tool under the proper key. */
    readonly lost: readonly string[];
  };
  "subagent-not-denied": Corrections;
  "subagent-star-denied": object;
  "subagent-all-denied": object;
  "subagent-cannot-start": Corrections;
  "subagent-no-tools": { readonly isBlank: boolean };
  "subagent-dead-tool": DeadTool & {
    /** The entry without its arguments. */
    readonly tool: string;
    readonly key: string;
    readonly outcome: "dropped" | "may-not-start" | "skipped";
    /** Some of the agent's own names. */
    readonly examples: readonly string[];
  };
  "subagent-model": { readonly model: string; readonly meant: string };
  /** An entry of `skills` that it starts without. `skill` is the file that is meant. */
  "subagent-preload": {
    readonly entry: string;
    readonly why: "manual" | "scoped" | "miswritten" | "elsewhere" | "star" | "map";
    readonly skill?: string;
    readonly proper?: string;
  };
}
