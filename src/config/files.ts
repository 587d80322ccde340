// Finds and reads one config file, with cosmiconfig.
import { accessSync, constants, realpathSync, statSync } from "node:fs";
import { basename, extname, join, relative, sep } from "node:path";
import { cosmiconfig, type PublicExplorer } from "cosmiconfig";
import { TranslatableError, wordError } from "../messages/errors.ts";
import { parseJson } from "../text/json.ts";
import { locator } from "../text/text.ts";
import type { ConfigLayer } from "./config.ts";
import { importCurrent } from "./modules.ts";
import { isScript, PACKAGE_KEY } from "./places.ts";

const MAX_CONFIG_BYTES = 1024 * 1024;

export interface ConfigAccess {
  readonly root: string;
  /** Whether the config's code may run. If not, a script counts as an empty config, and no plugin is loaded. */
  readonly runsCode: boolean;
}

/** The first of `places` that holds a config. They are paths from the root. */
export async function searchConfig(access: ConfigAccess, places: readonly string[]): Promise<ConfigLayer | undefined> {
  const { root } = access;
  for (const place of places) {
    if (!realpathSync.native(join(root, place)).startsWith(root + sep))
      throw new TranslatableError((say) => say.configLeavesRepository({ name: place }));
    assertReadable(root, join(root, place));
  }
  return (await explorerFor(access, places).search(root))?.config;
}

export async function loadConfig(access: ConfigAccess, file: string): Promise<ConfigLayer> {
  assertReadable(access.root, file);
  return (await explorerFor(access, []).load(file))?.config ?? { value: {}, name: nameIn(access.root, file), file };
}

/** Undefined for a package.json that has no config. */
export async function parseConfig(access: ConfigAccess, file: string, text: string): Promise<ConfigLayer | undefined> {
  const name = nameIn(access.root, file);
  try {
    if (isScript(file)) return { value: access.runsCode ? await runScript(file) : {}, name, file };
    // The YAML parser ends no line at a lone CR, so a comment would swallow the whole config.
    const lines = text.replace(/\r(?!\n)/g, "\n");
    const content = extname(file) === ".json" ? readJson(lines) : await readYaml(lines);
    if (basename(file) !== "package.json") return { value: content ?? {}, name, file };
    const value = (content as Record<string, unknown> | null)?.[PACKAGE_KEY];
    return value === undefined ? undefined : { value, name, file };
  } catch (thrown) {
    throw new TranslatableError((_, language) => `${name}: ${wordError(thrown, language)}`, { cause: thrown });
  }
}

/** A file's path for messages: relative to the root if it lies inside, or else absolute. */
export function nameIn(root: string, file: string): string {
  return file.startsWith(root + sep) ? relative(root, file).replaceAll(sep, "/") : file;
}

/** cosmiconfig would read a device or a huge file to its end, and pass over a file that it may not read. */
function assertReadable(root: string, file: string): void {
  const stats = statSync(file, { throwIfNoEntry: false });
  if (!stats?.isFile()) throw new TranslatableError((say) => say.noConfig({ name: nameIn(root, file) }));
  if (stats.size > MAX_CONFIG_BYTES)
    throw new TranslatableError((say) => say.configTooLarge({ name: nameIn(root, file) }));
  accessSync(file, constants.R_OK);
}

function explorerFor(access: ConfigAccess, places: readonly string[]): PublicExplorer {
  // The config is wrapped in a ConfigLayer, so cosmiconfig sees no `$import`, which could lead out of the repository.
  const loader = async (file: string, text: string): Promise<object | null> => {
    const config = await parseConfig(access, file, text);
    if (!config) return null;
    return basename(file, extname(file)) === "package" ? { [PACKAGE_KEY]: config } : config;
  };
  const extensions = [".js", ".mjs", ".cjs", ".ts", ".json", ".yaml", ".yml", "noExt", "default"];
  const loaders = Object.fromEntries(extensions.map((extension) => [extension, loader]));

  // cosmiconfig() runs any .config/config.js in the current directory, for settings of its own, and has no option
  // against that. So for the length of the call, the current directory is a path with nothing below it.
  const { cwd } = process;
  process.cwd = () => process.execPath;
  try {
    return cosmiconfig(PACKAGE_KEY, { searchPlaces: [...places], loaders, cache: false });
  } finally {
    process.cwd = cwd;
  }
}

async function runScript(file: string): Promise<unknown> {
  const { default: config } = await importCurrent(file);
  if (config === undefined) throw new TranslatableError((say) => say.noDefaultExport());
  return config;
}

/** Comments and trailing commas are fine, as in other tools' rc files. */
function readJson(text: string): unknown {
  const { value, mistakes } = parseJson(assertUtf8(text));
  if (value === undefined) throw new TranslatableError((say) => say.notJson(locator(text)(mistakes[0]?.start ?? 0)));
  return value;
}

async function readYaml(text: string): Promise<unknown> {
  if (text.trimStart().startsWith("{") && parseJson(text).value !== undefined) return readJson(text);
  const { parseYaml } = await import("../text/yaml.ts");
  const result = parseYaml(assertUtf8(text), { uniqueKeys: true });
  if (result.kind === "value") return result.value;
  if (result.kind === "unchecked") throw new TranslatableError((say) => say.yamlTooComplex());
  const { line } = locator(text)(result.mistake.offset);
  throw new TranslatableError((say) => say.notYaml({ line, detail: result.mistake.message }));
}

function assertUtf8(text: string): string {
  if (/[\0\uFFFD]/.test(text)) throw new TranslatableError((say) => say.notUtf8());
  return text;
}
