import { isatty } from "node:tty";
import { LANGUAGE_IDS, type LanguageId } from "../messages/language.ts";
import type { CommonOptions } from "../session/options.ts";
import { type Arguments, oneOf } from "./arguments.ts";

/** Only a person at a terminal gets the locale's language: a script or a CI log reads the same on every machine. */
export function languageOptions({ values }: Arguments): Pick<CommonOptions, "lang" | "defaultLang"> {
  const { lang, format = "pretty" } = values;
  const isForPerson = format === "pretty" && values["output-file"] === undefined && isatty(1);
  return {
    lang: lang === undefined ? undefined : oneOf("lang", lang, LANGUAGE_IDS),
    defaultLang: isForPerson ? languageOfLocale(process.env) : undefined,
  };
}

/** As in POSIX, the first of these variables that is not empty decides. */
export function languageOfLocale({ LC_ALL, LC_MESSAGES, LANG }: NodeJS.ProcessEnv): LanguageId {
  // We write UTF-8, which a terminal in another encoding would garble.
  return /^ja(?:[_-]\w+)?(?:\.utf-?8)?(?:@.*)?$/i.test(LC_ALL || LC_MESSAGES || LANG || "") ? "ja" : "en";
}
