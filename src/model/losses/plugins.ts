import type { ConfigMistake } from "./settings.ts";

export type PathMistake =
  "no-dot-slash" | "not-a-file" | "missing" | "glob" | "outside" | "skill-file" | "manifest-folder" | "entry-hooks";

export type ManifestMistake =
  | { readonly kind: "refused"; readonly mistake: ConfigMistake }
  | { readonly kind: "name"; readonly name: string }
  | {
      readonly kind: "path";
      readonly mistake: PathMistake;
      readonly field: string;
      readonly written: string;
      readonly proper?: readonly string[];
      /** From the root of the repository. */
      readonly target?: string;
    }
  /** The field replaces the default folder, so these files in it do not load. */
  | { readonly kind: "unlisted"; readonly field: string; readonly paths: readonly string[] }
  | { readonly kind: "no-wrapper" }
  | { readonly kind: "extra-wrapper" }
  | { readonly kind: "two-manifests"; readonly field: string; readonly manifest: string };

export interface PluginLosses {
  "manifest-fault": {
    /** An "entry" is a marketplace's, and a "path" is whatever one path should have brought. */
    readonly lost: "marketplace" | "entry" | "plugin" | "hooks" | "servers" | "path";
    readonly mistake: ManifestMistake;
    readonly subject: string;
  };
}
