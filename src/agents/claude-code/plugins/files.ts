// The JSON files of plugins and marketplaces.

import { type ConfigReader, configReader } from "../../../loading/config-file.ts";
import type { ConfigFile, ConfigObject } from "../../../model/config-file.ts";
import { type ValueMistake, valueMistakesOf } from "../../../text/validator.ts";
import { isRecord } from "../../../text/values.ts";
import { PLUGIN_FILES } from "../descriptor.ts";
import { misplacedHooks } from "../hooks/misplaced-guards.ts";
import {
  validateHooksFile,
  validateMarketplace,
  validateMarketplaceEntry,
  validatePluginManifest,
} from "../shapes.validators.ts";

export const { manifest: MANIFEST, marketplace: MARKETPLACE } = PLUGIN_FILES;
export const DEFAULT_HOOKS = "hooks/hooks.json";

function reader(check: (value: unknown) => ValueMistake[]): ConfigReader {
  return configReader({ syntax: "JSON", allows: ["bom"], check });
}

export const MARKETPLACE_READER = reader((value) => valueMistakesOf(validateMarketplace, value));

export const MANIFEST_READER = reader((value) => [
  ...valueMistakesOf(validatePluginManifest, value),
  ...(isRecord(value) && isRecord(value.hooks) ? misplacedHooks({ hooks: value.hooks }, []) : []),
]);

export const readHooksFile = reader((value) => [
  ...valueMistakesOf(validateHooksFile, value),
  ...misplacedHooks(value, []),
]).read;

/** An object that says what a plugin holds: its manifest, or its entry in a marketplace. */
export interface Declaration extends ConfigObject {
  readonly file: ConfigFile;
}

/** What keeps an entry of a marketplace from being installed. */
export function valueMistakesOfEntry({ at, fields }: Declaration): ValueMistake[] {
  return valueMistakesOf(validateMarketplaceEntry, fields).map((found) => ({ ...found, path: [...at, ...found.path] }));
}

/** The objects of hooks that are written in a declaration itself. */
export function inlineHooksOf({ file, at, fields: { hooks } }: Declaration): Declaration[] {
  const values = Array.isArray(hooks) ? hooks.map((value, index) => [value, [index]] as const) : [[hooks, []] as const];
  return values.flatMap(([fields, steps]) =>
    isRecord(fields) ? [{ file, at: [...at, "hooks", ...steps], fields }] : [],
  );
}
