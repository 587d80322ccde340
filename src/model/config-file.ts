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
  /** What the agent uses: `meant`, or nothing if it drops the file. */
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

/** An object in a config file, and its place there. */
export interface ConfigObject {
  readonly at: JsonPath;
  readonly fields: Readonly<Record<string, unknown>>;
}

/** A command in a config file, which the agent runs by itself. */
export interface ConfiguredCommand {
  readonly file: ConfigFile;
  /** The places of the command's string, and then of each argument if they are listed separately. */
  readonly parts: readonly JsonPath[];
  /** The directory in which the command runs. */
  readonly directory: string;
  /** The root of the plugin that brings it. */
  readonly plugin?: string;
}
