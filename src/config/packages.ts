// Finds the files that a config names in `extends` and `plugins`.
import { existsSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, isAbsolute, join, resolve } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { moduleResolve } from "import-meta-resolve";
import { TranslatableError } from "../messages/errors.ts";

/** Undefined for a path. */
export function packageNameOf(specifier: string): string | undefined {
  if (specifier.startsWith(".") || isAbsolute(specifier)) return undefined;
  return specifier.split("/", specifier.startsWith("@") ? 2 : 1).join("/");
}

/** A package is found as the config would import it, or else as it would require it. */
export function fileOf(specifier: string, configFile: string): string {
  if (packageNameOf(specifier) === undefined) return resolve(dirname(configFile), specifier);
  try {
    return fileURLToPath(moduleResolve(specifier, pathToFileURL(configFile), new Set(["node", "import"])));
  } catch {
    return requiredFileOf(specifier, configFile);
  }
}

function requiredFileOf(specifier: string, configFile: string): string {
  try {
    return createRequire(configFile).resolve(specifier);
  } catch (thrown) {
    if ((thrown as NodeJS.ErrnoException).code !== "MODULE_NOT_FOUND") throw thrown;
    const name = packageNameOf(specifier) as string;
    if (manifestsOf(name, configFile).length) throw new TranslatableError((say) => say.notInPackage({ name }));
    throw new TranslatableError((say) => say.notInstalled({ name }));
  }
}

/** The paths of a package's package.json. Symlinks are not resolved, since an upgrade may do no more than repoint one. */
export function manifestsOf(packageName: string, configFile: string): string[] {
  const folders = createRequire(configFile).resolve.paths(packageName) ?? [];
  return folders.map((folder) => join(folder, packageName, "package.json")).filter((file) => existsSync(file));
}
