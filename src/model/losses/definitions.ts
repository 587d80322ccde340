// What skills, commands and subagents have in common. Each is a definition: a file with fields at its top.
import type { ValueMistake } from "../../text/validator.ts";
import type { FrontmatterMistake } from "./frontmatter.ts";

export type DefinitionKind = "skill" | "command" | "subagent";

/** What an agent does with a definition that has a mistake. src/messages/definitions.ts has the words. */
export type Consequence =
  | "skipped"
  /** The agent itself exits. */
  | "stops-agent"
  /** The agent's command line skips it, and its editor extension does not. */
  | "editor-only"
  /** It loads with only some of its fields, with none, or with none and so with every tool. */
  | "partial"
  | "unread"
  | "every-tool"
  /** It loads without this one field. */
  | "ignored"
  /** The model is told of it without a description, not at all, by its first line, or by a part of its description. */
  | "undescribed"
  | "unlisted"
  | "body-text"
  | "part-of-text"
  /** The model can call it, though it was meant for people only. */
  | "unguarded"
  | "in-menu"
  | "not-in-menu";

/** The ways in which a name can break an agent's rule for names. */
export type NameForm = "dash" | "colon" | "not-slug" | "not-ascii" | "not-lower-case" | "not-plain" | "not-word";

export interface AtKey {
  readonly key: string;
  /** For `name`: one that the agent would take, and the line that gives it. */
  readonly suggestion?: {
    /** The name as it is written, if there is one. */
    readonly written?: string;
    readonly name: string;
    readonly line: string;
    readonly needsDescription: boolean;
  };
}

/** The data of each kind of mistake. */
export interface FieldMistakes extends Record<NameForm | "missing" | "empty" | "comment", AtKey> {
  /** `losesGuard`: `disable-model-invocation: true` is among what is not read. */
  frontmatter: { readonly syntax: FrontmatterMistake; readonly losesGuard?: boolean; readonly mayBeReadme?: boolean };
  /** `character` only looks like a part of TOML's syntax. */
  toml: { readonly isBackslash: boolean; readonly character?: string; readonly isBom?: boolean };
  "too-large": { readonly limit: number };
  "not-text": AtKey & { readonly type: "list" | "map" | "number" | "boolean" };
  "too-long": AtKey & { readonly limit: number; readonly withWhenToUse?: boolean };
  value: AtKey & { readonly badValue: ValueMistake };
  /** YAML takes a part of unquoted text for a comment, or for an anchor or a tag. `read` is what is left. */
  cut: AtKey & { readonly by: "comment" | "marker"; readonly read: string };
  /** The agent's repair of another line makes the comment after this value a part of it. */
  "comment-in-value": AtKey;
  /** `found` is written for `key`. `isTaken`: `key` stands there too. */
  misspelt: AtKey & { readonly found: string; readonly isTaken?: boolean };
  "unknown-keys": { readonly keys: readonly string[] };
  /** These belong at the top level, and stand under `parent`. */
  nested: AtKey & { readonly keys: readonly string[]; readonly parent: string };
}

export type FieldMistake = {
  [Kind in keyof FieldMistakes]: { readonly kind: Kind } & FieldMistakes[Kind];
}[keyof FieldMistakes];

/** The data of each loss that comes from an agent's table of fields. */
export interface FieldLoss {
  readonly item: DefinitionKind;
  readonly mistake: FieldMistake;
  readonly consequence: Consequence;
}
