// What is wrong with a text that should be Japanese.
import { JAPANESE } from "../../src/messages/ja/index.ts";
import { lintFiles } from "../../src/testing/index.ts";

const LETTER = String.raw`[\p{Script=Hiragana}\p{Script=Katakana}\p{Script=Han}ー]`;
const NAMES = /Git for Windows|Claude Code|(?:Gemini|Copilot) CLI/g;

const FAULTS = {
  "a value is missing": /undefined|(?<![\w-])null(?![\w-])|NaN|\[object/,
  "no space between Latin and Japanese": new RegExp(`[!-~]${LETTER}|${LETTER}[!-~]`, "u"),
  "a stray space": new RegExp(`(?:${LETTER}|[、。]) ${LETTER}|[、。] | [、。]|  |^ | $`, "u"),
  "an import touches Japanese": /[\u3000-\uFFEF]@|@[!-~]*[\u3000-\uFFEF]/,
  "an English sentence": /(?<![\w./-])[A-Za-z]+ [a-z]+ [a-z]+\b/,
  "English punctuation": new RegExp(`${LETTER}[.,;]|。。|。\\.`, "u"),
};

/** English gives the reason last, after a colon or in brackets. Japanese gives it first. */
export const ENGLISH_ORDER = /\p{Script=Hiragana}: |(?:ます|ません) \([^()]*(?:ます|ません|です)\)/u;

/** Users' own words, which are in `files`, may be anything. */
export function faultsIn(text, files = {}) {
  const isTheirs = (words) => Object.values(files).some((file) => file.includes?.(words));
  const theirNames = Object.keys(files).flatMap((path) => path.match(/[^/]*[^ -~][^/]*/g) ?? []);
  const own = theirNames
    .reduce((masked, name) => masked.replaceAll(name, "X"), text)
    .replace(NAMES, "Name")
    .replace(/`[^`]*`|"[^"]*"/g, "X")
    .replace(/[A-Za-z]+(?: [a-z]+){2,}/g, (words) => (isTheirs(words) ? "X" : words));
  if (ENGLISH_ORDER.test(own)) return [`the reason comes last: ${text}`];
  // Brackets and colons are half-width, and touch the text that they belong to.
  const bare = own.replace(/(?<=^| )\(|\)(?=$|[ 、。:])|:(?= |$)/g, "\u200B");
  return Object.entries(FAULTS).flatMap(([fault, pattern]) => (pattern.test(bare) ? `${fault}: ${text}` : []));
}

const wordsOf = ({ message, help, frame, repair }) => ({ message, help, label: frame?.label, repair });
const placeOf = ({ rule, path, line, column, fix }) => [rule, path, line, column, fix].join();
const isTranslated = ({ rule, group = "" }) => JAPANESE.rules[rule]?.messages[group.split("\0", 1)[0]];

/** Both languages must give the same findings, each with the same parts. */
export async function faultsOfJapanese(files, options = {}) {
  const english = await lintFiles(files, options);
  if (!english.length) return [];
  const japanese = await lintFiles(files, { ...options, config: { ...options.config, lang: "ja" } });
  if (english.map(placeOf).join() !== japanese.map(placeOf).join())
    return [`other findings than ${english[0].message}`];
  return japanese.flatMap((finding, index) =>
    Object.entries(isTranslated(finding) ? wordsOf(finding) : {}).flatMap(([part, text]) => {
      const original = wordsOf(english[index])[part];
      if (!text || !original) return text || original ? `only one language has the ${part}: ${text || original}` : [];
      return /\p{Script=Hiragana}/u.test(text)
        ? faultsIn(text, { ...options.base, ...files })
        : `not Japanese: ${text}`;
    }),
  );
}
