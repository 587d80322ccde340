// Finds and reads the config, with cosmiconfig.
import { realpathSync, statSync } from "node:fs";
import { basename, join, relative, resolve, sep } from "node:path";
// The `cosmiconfig()` wrapper first reads settings of its own from the current directory, and fails on a
// package.json with a BOM. Its explorer does neither.
import { Explorer } from "cosmiconfig/dist/Explorer.js";
import { LintInstructionsError, messageOf } from "../errors.ts";
import { parseJson } from "../text/json.ts";
import { locator } from "../text/text.ts";
import type { FoundConfig } from "./config.ts";
import { importCurrent } from "./modules.ts";
import { PACKAGE_KEY } from "./places.ts";

const MAX_CONFIG_BYTES = 1024 * 1024;

/** The config in the first of `places` that has one. */
export async function searchConfig(
  root: string,
  directory: string,
  places: readonly string[],
): Promise<FoundConfig | undefined> {
  for (const file of places.map((place) => join(directory, place))) {
    const isInside = realpathSync.native(file).startsWith(root + sep);
    if (!isInside)
      throw new LintInstructionsError(
        `${nameOf(root, file)} is a symlink out of the repository. To use it, pass --config.`,
      );
    assertReadable(root, file);
  }
  return found(root, await explorer(root, places).search(directory));
}

export async function loadConfig(root: string, file: string): Promise<FoundConfig> {
  assertReadable(root, file);
  return found(root, await explorer(root, []).load(file)) ?? { value: {}, name: nameOf(root, file), file };
}

function assertReadable(root: string, file: string): void {
  const stats = statSync(file, { throwIfNoEntry: false });
  if (!stats?.isFile()) throw new LintInstructionsError(`There is no config file ${nameOf(root, file)}.`);
  if (stats.size > MAX_CONFIG_BYTES)
    throw new LintInstructionsError(`${nameOf(root, file)} is over 1 MiB, the limit for a config.`);
}

function nameOf(root: string, file: string): string {
  return file.startsWith(root + sep) ? relative(root, file).replaceAll(sep, "/") : file;
}

function found(
  root: string,
  result: { config?: { value: unknown }; filepath: string } | null,
): FoundConfig | undefined {
  return result?.config
    ? { value: result.config.value, name: nameOf(root, result.filepath), file: result.filepath }
    : undefined;
}

function explorer(root: string, places: readonly string[]): InstanceType<typeof Explorer> {
  const loader =
    (read: (file: string, text: string) => unknown) =>
    async (file: string, text: string): Promise<unknown> => {
      try {
        const content = await read(resolve(file), text);
        // Wrapped, so that cosmiconfig does not follow an `$import` out of the repository.
        if (basename(file) !== "package.json") return { value: content ?? {} };
        const value = (content as Record<string, unknown> | null)?.[PACKAGE_KEY];
        return value === undefined ? null : { [PACKAGE_KEY]: { value } };
      } catch (thrown) {
        throw new LintInstructionsError(`${nameOf(root, file)}: ${messageOf(thrown)}`, { cause: thrown });
      }
    };
  const [script, json, yaml] = [loader(readScript), loader(readJson), loader(readYaml)];
  return new Explorer({
    moduleName: PACKAGE_KEY,
    searchPlaces: [...places],
    searchStrategy: "none",
    loaders: { ".js": script, ".mjs": script, ".cjs": script, ".json": json, default: yaml },
    ignoreEmptySearchPlaces: true,
    cache: false,
    transform: (result: unknown) => result,
  });
}

async function readScript(file: string): Promise<unknown> {
  const { default: config } = await importCurrent(file);
  if (config === undefined) throw new Error("it has no default export");
  return config;
}

/** Comments and trailing commas are fine, as in other tools' rc files. */
function readJson(_file: string, text: string): unknown {
  const { value, faults } = parseJson(assertUtf8(text));
  if (value === undefined) throw new Error(`line ${locator(text)(faults[0]?.start ?? 0).line} is not valid JSON`);
  return value;
}

async function readYaml(file: string, text: string): Promise<unknown> {
  if (text.trimStart().startsWith("{") && parseJson(text).value !== undefined) return readJson(file, text);
  const { parseYaml } = await import("../text/yaml.ts");
  const result = parseYaml(assertUtf8(text), { uniqueKeys: true });
  if (result.kind === "value") return result.value;
  if (result.kind === "unchecked") throw new Error("it is too long, too deeply nested or has too many aliases");
  throw new Error(`line ${locator(text)(result.fault.offset).line} is not valid YAML: ${result.fault.message}`);
}

function assertUtf8(text: string): string {
  if (/[\0\uFFFD]/.test(text)) throw new Error("it is not UTF-8. Save it as UTF-8");
  return text;
}
