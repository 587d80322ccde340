// Whatever we say in a report stands in a table of templates over data, so that another language can replace it.

export interface Language {
  readonly id: "en" | "ja";
  /** By the id of the phrasebook, or the name of the rule, that each translates. */
  readonly tables: Readonly<Record<string, object>>;
}

export const ENGLISH: Language = { id: "en", tables: {} };

export interface Phrasebook<Table> {
  readonly id: string;
  readonly english: Table;
  in(language: Language): Table;
}

export function phrasebook<Table extends object>(id: string, english: Table): Phrasebook<Table> {
  return { id, english, in: ({ tables }) => (tables[id] as Table | undefined) ?? english };
}
