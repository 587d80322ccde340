// Holds the Japanese catalogue against the English that it was translated from.
import { readFileSync, writeFileSync } from "node:fs";
import { CATALOGUE } from "../src/messages/ja/index.ts";
import { NOT_TRANSLATED } from "../src/messages/ja/translation.ts";
import { englishTemplates, type Template } from "./english-words.ts";

const FINGERPRINTS = "src/messages/ja/translated-from.json";

export interface Standing extends Template {
  /** Such as "rules/max-lines/long", or "rules/max-lines" if the catalogue lacks all of that. */
  readonly id: string;
  readonly state: "current" | "missing" | "outdated" | "unconfirmed" | "not-translated";
}

export function standings(
  templates = englishTemplates(),
  catalogue: object = CATALOGUE,
  confirmed: Record<string, string> = JSON.parse(readFileSync(FINGERPRINTS, "utf8")),
): Standing[] {
  return templates.map((template) => {
    const id = template.place.filter((step) => step !== "messages").join("/");
    let entry: unknown = catalogue;
    let depth = 0;
    while (entry && depth < template.place.length) entry = Reflect.get(entry, template.place[depth++] as string);
    const isGap = entry === NOT_TRANSLATED || (entry === undefined && template.isEnglishOnly);
    let state: Standing["state"] = "unconfirmed";
    if (isGap) state = "not-translated";
    else if (entry === undefined) state = "missing";
    else if (id in confirmed) state = confirmed[id] === template.fingerprint ? "current" : "outdated";
    return { ...template, id: id.split("/", depth).join("/"), state };
  });
}

/** What must be done before the package can be built. */
export function problemsIn(all: readonly Standing[]): string[] {
  const problems = all.flatMap((standing) => {
    const { id, file, state } = standing;
    const command = `npm run translations -- --confirm ${id}`;
    if (state === "outdated")
      return `${id}: its English has changed in ${file}. Bring the Japanese in src/messages/ja/ up to date, then run: ${command}`;
    if (state === "unconfirmed") return `${id}: its Japanese is new. If it says what ${file} says, run: ${command}`;
    if (state !== "missing") return [];
    return `${id}: it has no Japanese. Translate it in src/messages/ja/, then run: ${command}\n  Or, to have it said in English for now, add this to ${markOf(standing)}`;
  });
  return [...new Set(problems)];
}

/** Where to say that it has no Japanese, and how. */
function markOf({ id, file }: Standing): string {
  const [kind, name, key] = id.split("/");
  if (key !== undefined) return `the table of ${name} there: "${key}": NOT_TRANSLATED,`;
  return kind === "rules"
    ? `the rule in ${file}: isEnglishOnly: true,`
    : `phrasebooks in its index.ts: "${name}": NOT_TRANSLATED,`;
}

/** The translations whose English is gone. */
export function leftovers(all: readonly Standing[], { phrasebooks, rules } = CATALOGUE): string[] {
  const tables = [
    ...Object.entries(phrasebooks).map(([id, table]) => [`phrasebooks/${id}`, table] as const),
    ...Object.entries(rules).map(([name, rule]) => [`rules/${name}`, rule.messages] as const),
  ];
  const ids = new Set(all.map(({ id }) => id));
  return tables
    .flatMap(([id, table]) => Object.keys(table ?? {}).map((key) => `${id}/${key}`))
    .filter((id) => !ids.has(id));
}

/** Notes that the translations at or below these ids say what their English says now. */
export function confirm(ids: readonly string[]): void {
  const before = JSON.parse(readFileSync(FINGERPRINTS, "utf8"));
  const translated = standings().filter(({ state }) => state !== "missing" && state !== "not-translated");
  const isBelow = (id: string, given: string): boolean => `${id}/`.startsWith(`${given}/`);
  const stray = ids.find((given) => !translated.some(({ id }) => isBelow(id, given)));
  if (stray !== undefined) throw new Error(`There is no translation called ${stray}.`);
  const entries = translated.map(({ id, fingerprint }) => [
    id,
    ids.some((given) => isBelow(id, given)) ? fingerprint : before[id],
  ]);
  writeFileSync(FINGERPRINTS, `${JSON.stringify(Object.fromEntries(entries.sort()), undefined, 2)}\n`);
}

/** Says what is wrong, and what is still said in English. False if the package must not be built. */
export function checkTranslations(): boolean {
  const all = standings();
  const gaps = all.flatMap(({ id, state }) => (state === "not-translated" ? id : []));
  if (gaps.length) console.error(`Not translated into Japanese yet: ${[...new Set(gaps)].join(", ")}`);
  const problems = [
    ...problemsIn(all),
    ...leftovers(all).map((id) => `${id}: its English is gone. Remove it from src/messages/ja/.`),
  ];
  if (problems.length) console.error(`${problems.join("\n")}\nSee docs/contributing/translating.md.`);
  return !problems.length;
}
