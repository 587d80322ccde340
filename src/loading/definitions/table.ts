// The table in which an agent says how it reads skills, commands and subagents. The folders are in its descriptor.
import type { Consequence, NameForm } from "../../model/losses/definitions.ts";
import type { Snapshot } from "../../snapshot/snapshot.ts";
import type { ValueMistake } from "../../text/validator.ts";
import { textOf } from "../../text/values.ts";
import type { FrontmatterReader } from "../frontmatter.ts";
import type { SearchRange } from "../walk.ts";
import type { Definition, Header } from "./definition.ts";
import type { SkillSearch } from "./skill-files.ts";

/** A "count" is a whole number from 1, "names" are a list of texts, and a "switch" also takes words such as `yes`. */
export type FieldType = "text" | "number" | "count" | "boolean" | "switch" | "list" | "names" | "map" | "null";

/** One key that an agent knows. `{}` accepts anything. A mistake for which no consequence is given does no harm. */
export interface FieldRule {
  /** A value is accepted if it fits any of `type`, `oneOf` and `pattern`. */
  readonly type?: FieldType | readonly FieldType[];
  readonly oneOf?: readonly string[];
  readonly pattern?: RegExp;
  /** The most characters that a text may have. */
  readonly max?: number;
  /** The forms of a name that the agent refuses. */
  readonly refuses?: readonly NameForm[];
  /** For a rule that the keys above cannot state. */
  test?(value: unknown): ValueMistake | undefined;
  /** What comes of a value that is not accepted. By default the file is skipped. */
  readonly else?: Consequence;
  readonly missing?: Consequence;
  /** What comes of `""`. */
  readonly blank?: Consequence;
  /** What comes of an optional key that is misspelt, if its value is not the `default`. */
  readonly misspelt?: Consequence;
  readonly default?: boolean;
  /** What comes of unquoted text that YAML cuts at a ` #`. */
  readonly cut?: Consequence;
  /** Keys that people write for this one, in lower case and without `-` and `_`. Typing errors are found without it. */
  readonly alias?: RegExp;
  /** It holds free text, so `[brackets]` in it only lack quotes. */
  readonly isProse?: boolean;
  /** What an editor offers for its value, besides `oneOf`. */
  readonly offers?: readonly string[];
}

export type FieldRules = Readonly<Record<string, FieldRule>>;

/** How one file is read. */
export interface DefinitionFormat {
  /** By default, frontmatter in strict YAML. */
  readonly syntax?: FrontmatterReader | "toml";
  /** What comes of fields that do not parse. Leave it out if that is not known: the file then counts as loaded. */
  readonly unreadable?: Consequence;
  readonly fields: FieldRules;
  /** What comes of a key that is not in `fields`. With "ignored", only one that looks misspelt is reported. */
  readonly otherKeys?: "skipped" | "ignored";
  /** Keys of other programs that read the same files. They are no typing errors. */
  readonly foreignKeys?: readonly string[];
  /** A larger file is skipped. */
  readonly maxBytes?: { readonly [Kind in Definition["kind"]]?: number };
  readonly decodesUtf16?: boolean;
  /** A file with nothing below its frontmatter is skipped. */
  readonly needsBody?: boolean;
  /** Keys that turn a file off, each with the value that does so. */
  readonly offWhen?: Readonly<Record<string, boolean>>;
  /** The values that the agent works with, if they are not simply those that were parsed. */
  values?(header: Header, stem: string): Header["values"];
  /** Whatever else the agent makes of a file that has been read and checked. Undefined if it is no definition. */
  refine?(definition: Definition, snapshot: Snapshot): Partial<Definition> | undefined;
}

export interface DefinitionTable extends DefinitionFormat {
  /** Where it looks for its folders. */
  readonly from: SearchRange;
  /** It finds commands and subagents only directly in their folder, and no subagent through a symlink. */
  readonly isShallow?: boolean;
}

export interface CommandTable extends DefinitionFormat {
  /** The folder of a plugin that holds them. */
  readonly inPlugins?: string;
}

export interface SkillTable extends DefinitionTable {
  /** How it reads commands, if not as it reads skills. */
  readonly commands?: CommandTable;
  readonly search: SkillSearch;
  /** It follows a symlink to a skill's folder, but none to a SKILL.md. */
  readonly skipsLinkedFiles?: boolean;
  /** Which of two skills with the same name is listed: both, the first, or either at random. */
  readonly twins: "both" | "first" | "either";
  /** How many characters the list may have. From the skill that would pass it on, only names are sent. */
  readonly budget?: number;
  /** We know too little of how this agent reads skills to report any finding. */
  readonly isUnjudged?: boolean;
  /** Whether its list has only names. A string is the setting that makes it so. */
  omitsDescriptions?(snapshot: Snapshot, start: string): boolean | string;
  /** A skill's entry in the model's list. By default, the XML of the Agent Skills format. */
  entry?(name: string, description: string, path: string): string;
}

export interface SubagentTable extends DefinitionTable {
  /** The subagents that the settings in `home` bring. */
  declared?(snapshot: Snapshot, home: string): Definition[];
}

export const MANUAL_KEY = "disable-model-invocation";
export const MENU_KEY = "user-invocable";

export const SCALAR: readonly FieldType[] = ["text", "number", "boolean"];
export const REQUIRED: FieldRule = { type: "text", missing: "skipped" };
export const DESCRIPTION: FieldRule = { ...REQUIRED, cut: "part-of-text", alias: /^desc$/, isProse: true };
export const MANUAL: FieldRule = {
  misspelt: "unguarded",
  default: false,
  alias: /^disabled?model(?:inv|$)/,
  offers: ["true", "false"],
};

/** Undefined if it is neither on nor off. */
export function switchOf(value: unknown): boolean | undefined {
  const word = textOf(value)?.trim().toLowerCase() ?? "";
  if (["true", "yes", "on", "1"].includes(word)) return true;
  return ["false", "no", "off", "0"].includes(word) ? false : undefined;
}

/** The `values` of an agent that takes no notice of the blanks around these texts. */
export function trimming(...keys: string[]): (header: Header) => Header["values"] {
  return ({ values }) => {
    const trimmed = { ...values };
    for (const key of keys) if (typeof values[key] === "string") trimmed[key] = values[key].trim();
    return trimmed;
  };
}
