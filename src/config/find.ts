// The whole config of a run: the file that is found or named, with all that it extends.
import { dirname, resolve } from "node:path";
import type { Config, ConfigLayer, FoundConfig } from "./config.ts";
import { type ConfigAccess, loadConfig, searchConfig } from "./files.ts";
import { isScript } from "./places.ts";

/** Where configs are read: on disk, or in a commit. */
export interface ConfigSource extends ConfigAccess {
  /** The first config in these folders, which are paths from the root. */
  search(folders: readonly string[]): Promise<ConfigLayer | undefined>;
  load(file: string): Promise<ConfigLayer>;
  /** Rejects if the installed copy of the package cannot be trusted. */
  vouchFor?(packageName: string): Promise<void>;
}

export function configsOnDisk(access: ConfigAccess, places: readonly string[]): ConfigSource {
  return { ...access, search: () => searchConfig(access, places), load: (file) => loadConfig(access, file) };
}

export async function withExtended(top: ConfigLayer, source: ConfigSource): Promise<FoundConfig> {
  const manifests: string[] = [];
  let layers = [top];
  let { value } = top;
  if (Object(value).extends !== undefined) {
    const [{ layersOf, mergeConfigs }, packages] = await Promise.all([import("./extends.ts"), import("./packages.ts")]);
    layers = await layersOf(top, async (specifier, from) => {
      const name = packages.packageNameOf(specifier);
      if (name === undefined) return source.load(resolve(dirname(from.file), specifier));
      await source.vouchFor?.(name);
      manifests.push(...packages.manifestsOf(name, from.file));
      return source.load(packages.fileOf(specifier, from.file));
    });
    value = layers.map((layer) => layer.value as Config).reduce(mergeConfigs);
  }
  const code = layers.flatMap((layer) => {
    const { plugins } = Object(layer.value);
    return [...(isScript(layer.file) ? [layer.name] : []), ...(Array.isArray(plugins) ? plugins.map(String) : [])];
  });
  return {
    ...top,
    value,
    layers,
    files: [...layers.map(({ file }) => file), ...manifests],
    runsCode: source.runsCode && code.length > 0,
    skippedCode: source.runsCode ? [] : code,
  };
}
