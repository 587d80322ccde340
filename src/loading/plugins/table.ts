// The table in which an agent says how it installs plugins. The names of its manifests are in its descriptor.

import type { ConfigFile, ConfigObject } from "../../model/config-file.ts";
import type { JsonPath } from "../../text/json.ts";
import type { ValueMistake } from "../../text/validator.ts";
import type { ConfigReader } from "../config-file.ts";

/** A field of a manifest that holds a path, or a list of them. */
export interface PathField {
  readonly at: JsonPath;
  /** What the agent reads without the field, and so also where it passes over the path. */
  readonly usual?: string;
}

export interface MarketplaceTable {
  readonly reader: ConfigReader;
  /** Where an entry's plugin is, from the marketplace's root. Undefined for a plugin from elsewhere. */
  sourceOf(entry: ConfigObject, marketplace: ConfigFile): { at: JsonPath; prefix?: string } | undefined;
  /** The values for which it passes over one entry. */
  checkEntry?(entry: ConfigObject): ValueMistake[];
  /** It installs a plugin only if that has a manifest, and under no other name than the entry's. */
  readonly needsManifest?: boolean;
}

export interface PluginTable {
  readonly reader: ConfigReader;
  /** Other products' manifests, the first of which it reads where a marketplace lists a plugin without its own. */
  readonly borrows?: readonly string[];
  readonly paths: readonly PathField[];
  /** The field whose folders replace `skills/`. */
  readonly skillsField?: string;
  /** It passes over a path that does not start with `./`. */
  readonly needsDotSlash?: boolean;
  readonly expandsGlobs?: boolean;
  /** It copies a plugin without its symlinks. */
  readonly dropsLinks?: boolean;
  readonly marketplace?: MarketplaceTable;
}
