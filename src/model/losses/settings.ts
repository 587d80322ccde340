import type { ValueMistake } from "../../text/validator.ts";

/** Why an agent does not accept a JSON or TOML file. */
export type ConfigMistake =
  | { readonly kind: "syntax"; readonly format: "JSON" | "TOML" }
  /** A full-width colon, comma or space, as a Japanese keyboard types them. */
  | { readonly kind: "wide-character"; readonly found: string }
  | { readonly kind: "comment" | "trailing-comma" | "bom" }
  | { readonly kind: "value"; readonly badValue: ValueMistake };

/** Why a setting does nothing. */
export type SettingMistake =
  /** It counts only in each person's own `file`. */
  | { readonly kind: "personal"; readonly file: string; readonly isAboutAgentsMd?: boolean }
  | { readonly kind: "other-file"; readonly file: string }
  | { readonly kind: "other-parent"; readonly parent: string }
  | { readonly kind: "repeated" }
  | { readonly kind: "in-plugin" }
  | { readonly kind: "under-table"; readonly table: string; readonly isAtTopToo: boolean }
  | { readonly kind: "old-context-key"; readonly names: readonly string[] }
  | { readonly kind: "folder-in-name"; readonly name: string }
  | { readonly kind: "relative-exclusion"; readonly pattern: string; readonly proper: string }
  | {
      readonly kind: "unknown-event";
      readonly nearest?: string;
      readonly owners: readonly string[];
      readonly examples: readonly string[];
    }
  /** `owners` are the agents whose key it is. This one has `proper` for it, or turns a server off by `switchOff`. */
  | {
      readonly kind: "server-key";
      readonly server: string;
      readonly owners: readonly string[];
      readonly proper?: string;
      readonly switchOff?: string;
    }
  /**
   * The server gets the variable's name, not its value. Unless `isOfEnvironment`, it is a variable of an editor or a hook.
   */
  | {
      readonly kind: "text-variable";
      readonly server: string;
      readonly variable: string;
      readonly isOfEnvironment: boolean;
      readonly proper?: string;
    }
  /** A key of `enabledPlugins` that names no plugin. */
  | { readonly kind: "plugin-id"; readonly proper?: string };

export interface SettingLosses {
  /** Claude Code goes on without the whole file. */
  "dropped-settings": {
    readonly holds: "settings" | "servers";
    readonly mistake: ConfigMistake | { readonly kind: "no-servers" };
  };
  /** The agent does not start at all. */
  "stopping-settings": { readonly mistake: ConfigMistake };
  /** Another agent goes on without the whole file. */
  "skipped-settings": { readonly mistake: ConfigMistake };
  "ignored-setting": {
    readonly key: string;
    readonly why: SettingMistake;
    /** Tells it from the file's other ignored settings, where the key does not. */
    readonly subject?: string;
  };
}
