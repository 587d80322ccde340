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
  /** An earlier entry of the marketplace has this name. */
  | { readonly kind: "twin"; readonly name: string }
  /** The entry's name is not the one in the plugin's manifest. */
  | { readonly kind: "other-name"; readonly name: string; readonly manifest: string }
  | { readonly kind: "link" }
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
  /** Files of a plugin have changed under one version. */
  undelivered: {
    readonly plugin: string;
    readonly version: string;
    readonly next?: string;
    /** Another version in the marketplace's entry, which counts for nothing. */
    readonly overruled?: string;
    readonly paths: readonly string[];
    /** The commit that gave it this version. */
    readonly since?: { readonly id: string; readonly date: string };
  };
}
