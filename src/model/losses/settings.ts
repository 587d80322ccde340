import type { Edit } from "../../snapshot/change.ts";
import type { Violation } from "../../text/validator.ts";

/** Why an agent does not accept a JSON or TOML file. */
export type Flaw =
  | { readonly kind: "syntax"; readonly format: "JSON" | "TOML" }
  /** A full-width colon, comma or space, as a Japanese keyboard types them. */
  | { readonly kind: "wide-character"; readonly found: string; readonly edits: readonly Edit[] }
  | { readonly kind: "comment" }
  | { readonly kind: "trailing-comma" | "bom"; readonly edits: readonly Edit[] }
  | { readonly kind: "value"; readonly violation: Violation };

/** Why a setting does nothing. */
export type Idleness =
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
  | { readonly kind: "unknown-event"; readonly nearest?: string }
  /** A key of `enabledPlugins` that names no plugin. */
  | { readonly kind: "plugin-id"; readonly proper?: string };

export interface SettingLosses {
  /** Claude Code goes on without the whole file. */
  "dropped-settings": { readonly holds: "settings" | "servers"; readonly flaw: Flaw | { readonly kind: "no-servers" } };
  /** The agent does not start at all. */
  "stopping-settings": { readonly flaw: Flaw };
  "ignored-setting": {
    readonly key: string;
    readonly why: Idleness;
    /** Tells it from the file's other ignored settings, where the key does not. */
    readonly subject?: string;
    /** `isNarrow`: it brings about what was surely meant, and no more. */
    readonly cure?: { readonly edits: readonly Edit[]; readonly isNarrow: boolean };
  };
}
