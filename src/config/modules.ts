import { existsSync, readFileSync, realpathSync } from "node:fs";
import { createRequire } from "node:module";
import { pathToFileURL } from "node:url";
import { TranslatableError } from "../messages/errors.ts";

type Module = { readonly default?: unknown };

const imported = new Map<string, { readonly text: string; readonly module: Promise<Module> }>();
let imports = 0;

/** Imports a file as it is now. Node keeps every module for ever, so an unchanged file is not imported again. */
export function importCurrent(path: string): Promise<Module> {
  if (!existsSync(path)) throw new TranslatableError((say) => say.noFile({ path }));
  const file = realpathSync(path);
  const text = readFileSync(file, "utf8");
  const known = imported.get(file);
  if (known?.text === text) return known.module;

  // A new URL gets past the cache of ES modules. CommonJS has one of its own.
  delete createRequire(file).cache[file];
  const module: Promise<Module> = import(`${pathToFileURL(file).href}?import=${++imports}`);
  imported.set(file, { text, module });
  // The cause of a failure may lie outside the file.
  module.catch(() => imported.delete(file));
  return module;
}
