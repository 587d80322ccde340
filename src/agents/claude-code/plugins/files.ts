// The JSON files of plugins and marketplaces.
import type { JsonPath } from "../../../formats/json.ts";
import { type Validator, violationsOf } from "../../../formats/validator.ts";
import type { Content } from "../../../snapshot/content.ts";
import { oncePer } from "../../../snapshot/memo.ts";
import { ROOT } from "../../../snapshot/paths.ts";
import type { Snapshot } from "../../../snapshot/snapshot.ts";
import { type JsonFile, readJson } from "../settings/json-file.ts";
import { validateHooksFile, validateMarketplace, validatePluginManifest } from "../shapes.validators.ts";

export const MANIFEST = ".claude-plugin/plugin.json";
export const MARKETPLACE = ".claude-plugin/marketplace.json";
export const DEFAULT_HOOKS = "hooks/hooks.json";

function reader(validate: Validator): (snapshot: Snapshot, path: string) => JsonFile | undefined {
  const parse = oncePer((content: Content) => readJson(content.text, (value) => violationsOf(validate, value)));
  return (snapshot, path) => {
    const file = snapshot.read(path);
    return file && !file.content.isTooLarge ? { ...file, ...parse(file.content) } : undefined;
  };
}

export const readManifest = reader(validatePluginManifest);
export const readMarketplace = reader(validateMarketplace);
export const readHooksFile = reader(validateHooksFile);

/** The folders that hold one of these files. */
export function holdersOf(snapshot: Snapshot, name: typeof MANIFEST | typeof MARKETPLACE): string[] {
  return snapshot
    .matching(/(?:^|\/)\.claude-plugin\/(?:plugin|marketplace)\.json$/)
    .filter((path) => path.endsWith(name))
    .map((path) => path.slice(0, -name.length - 1) || ROOT);
}

/** An object that says what a plugin holds: its manifest, or its entry in a marketplace. */
export interface Declaration {
  readonly file: JsonFile;
  readonly at: JsonPath;
  readonly fields: Readonly<Record<string, unknown>>;
}
