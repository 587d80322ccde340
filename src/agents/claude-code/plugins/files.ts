// The JSON files of plugins and marketplaces.

import { type ConfigReader, configReader } from "../../../loading/config-file.ts";
import type { ConfigFile, ConfigObject } from "../../../model/config-file.ts";
import { ROOT } from "../../../snapshot/paths.ts";
import type { Snapshot } from "../../../snapshot/snapshot.ts";
import { type ValueMistake, violationsOf } from "../../../text/validator.ts";
import { isRecord } from "../../../text/values.ts";
import { misplacedHooks } from "../hooks/misplaced-guards.ts";
import {
  validateHooksFile,
  validateMarketplace,
  validateMarketplaceEntry,
  validatePluginManifest,
} from "../shapes.validators.ts";

export const MANIFEST = ".claude-plugin/plugin.json";
export const MARKETPLACE = ".claude-plugin/marketplace.json";
export const DEFAULT_HOOKS = "hooks/hooks.json";

function reader(check: (value: unknown) => ValueMistake[]): ConfigReader["read"] {
  return configReader({ syntax: "JSON", allows: ["bom"], check }).read;
}

export const readMarketplace = reader((value) => violationsOf(validateMarketplace, value));

export const readManifest = reader((value) => [
  ...violationsOf(validatePluginManifest, value),
  ...(isRecord(value) && isRecord(value.hooks) ? misplacedHooks({ hooks: value.hooks }, []) : []),
]);

export const readHooksFile = reader((value) => [
  ...violationsOf(validateHooksFile, value),
  ...misplacedHooks(value, []),
]);

/** The folders that hold one of these files. */
export function foldersHolding(snapshot: Snapshot, name: typeof MANIFEST | typeof MARKETPLACE): string[] {
  return snapshot.matchingNames([name]).map((path) => path.slice(0, -name.length - 1) || ROOT);
}

/** An object that says what a plugin holds: its manifest, or its entry in a marketplace. */
export interface Declaration extends ConfigObject {
  readonly file: ConfigFile;
}

/** What keeps an entry of a marketplace from being installed. */
export function entryViolations({ at, fields }: Declaration): ValueMistake[] {
  return violationsOf(validateMarketplaceEntry, fields).map((found) => ({ ...found, path: [...at, ...found.path] }));
}

/** The objects of hooks that are written in a declaration itself. */
export function inlineHooksOf({ file, at, fields: { hooks } }: Declaration): Declaration[] {
  const values = Array.isArray(hooks) ? hooks.map((value, index) => [value, [index]] as const) : [[hooks, []] as const];
  return values.flatMap(([fields, steps]) =>
    isRecord(fields) ? [{ file, at: [...at, "hooks", ...steps], fields }] : [],
  );
}
