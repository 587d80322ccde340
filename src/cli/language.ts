// The language of --help and of errors, which must be said even if the arguments or the config cannot be used.
import { resolve } from "node:path";
import { parseArgs } from "node:util";
import { configPlacesIn } from "../config/places.ts";
import { loadLanguage } from "../config/resolve.ts";
import { findGitRoot } from "../git/git-directory.ts";
import { LANGUAGE_IDS, type Language, type LanguageId } from "../messages/language.ts";
import { type Arguments, defaultLanguage, OPTIONS } from "./arguments.ts";

/** As for a report: --lang, then the config, then the locale. It never fails, and runs no script. */
export async function languageFor(argv: readonly string[]): Promise<Language> {
  const values = parseArgs({ args: [...argv], options: OPTIONS, strict: false }).values as Arguments["values"];
  const given = knownLanguage(values.lang);
  if (given) return loadLanguage(given);
  const configured = values.untrusted ? undefined : await languageOfConfig(values.config).catch(() => undefined);
  return loadLanguage(configured ?? defaultLanguage(values));
}

async function languageOfConfig(named: string | undefined): Promise<LanguageId | undefined> {
  const root = findGitRoot(process.cwd()) ?? process.cwd();
  const places = configPlacesIn(root);
  if (named === undefined && !places.length) return undefined;
  const { configsOnDisk, withExtended } = await import("../config/find.ts");
  const source = configsOnDisk({ root, runsCode: false }, places);
  const top = named === undefined ? await source.search([]) : await source.load(resolve(named));
  const config = top && (await withExtended(top, source).catch(() => top));
  return knownLanguage(Object(config?.value).lang);
}

function knownLanguage(value: unknown): LanguageId | undefined {
  return LANGUAGE_IDS.find((id) => id === value);
}
