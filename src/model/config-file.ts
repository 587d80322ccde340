import type { Edit } from "../snapshot/change.ts";
import type { TextFile } from "../snapshot/snapshot.ts";
import type { JsonPath, JsonPlace } from "../text/json.ts";
import type { Span } from "../text/text.ts";
import type { ValueMistake } from "../text/validator.ts";
import type { ConfigMistake } from "./losses/settings.ts";

export interface SyntaxMistake {
  readonly mistake: ConfigMistake;
  readonly span: Span;
  readonly edits?: readonly Edit[];
}

/** An agent's JSON or TOML file, as that agent reads it. */
export interface ParsedConfig {
  /** What the author meant, whether or not the agent accepts the file. Empty if that cannot be told. */
  readonly meant: Readonly<Record<string, unknown>>;
  /** The same, but empty if the file is dropped. */
  readonly applied: Readonly<Record<string, unknown>>;
  /** One of each kind, at its first place. */
  readonly syntaxMistakes: readonly SyntaxMistake[];
  readonly valueMistakes: readonly ValueMistake[];
  readonly isDropped: boolean;
  /** It is past our own limits, so we cannot tell what it holds. */
  readonly isUnchecked?: boolean;
  locate(path: JsonPath): JsonPlace | undefined;
}

export interface ConfigFile extends TextFile, ParsedConfig {}

/** An object in such a file. */
export interface ConfigObject {
  readonly at: JsonPath;
  readonly fields: Readonly<Record<string, unknown>>;
}

/** A command in such a file, which the agent runs by itself. */
export interface ConfiguredCommand {
  readonly file: ConfigFile;
  /** Of the command's string, and then of each argument if they are listed apart. */
  readonly parts: readonly JsonPath[];
  /** Where it starts. */
  readonly directory: string;
  /** The root of the plugin that brings it. */
  readonly plugin?: string;
}
