// Whatever we say in a report stands in a table of templates over data, so that another language can replace it.
import type { Messages } from "../model/report.ts";

export const LANGUAGE_IDS = ["en", "ja"] as const;

export type LanguageId = (typeof LANGUAGE_IDS)[number];

/** Whatever it leaves out, such as a plugin's rules, is said as it was written. */
export interface Language {
  readonly id: LanguageId;
  /** By the id of the phrasebook that each translates. */
  readonly phrasebooks: Readonly<Record<string, object>>;
  readonly rules: Readonly<Record<string, { readonly summary: string; readonly messages: Messages }>>;
}

export const ENGLISH: Language = { id: "en", phrasebooks: {}, rules: {} };

export interface Phrasebook<Table> {
  readonly id: string;
  readonly english: Table;
  in(language: Language): Table;
}

export function phrasebook<Table extends object>(id: string, english: Table): Phrasebook<Table> {
  return { id, english, in: ({ phrasebooks }) => (phrasebooks[id] ? { ...english, ...phrasebooks[id] } : english) };
}

export function summaryOf(rule: { name: string; docs: { summary: string } }, language: Language): string {
  return language.rules[rule.name]?.summary ?? rule.docs.summary;
}
