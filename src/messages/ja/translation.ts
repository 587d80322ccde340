// The types that hold each translation to its English table.
import type { Messages, Words } from "../../model/report.ts";

/** Stands for a template, or a whole phrasebook, that nobody has translated yet. It is then said in English. */
export const NOT_TRANSLATED = null;

export type OrGap<Translated> = Translated | typeof NOT_TRANSLATED;

type Widened<Result> = Result extends string ? string : Result;

export type PhrasebookTranslation<Book extends { english: object }> = {
  readonly [Key in keyof Book["english"]]: Book["english"][Key] extends (...data: infer Data) => infer Result
    ? OrGap<(...data: Data) => Widened<Result>>
    : never;
};

type TableOf<Of extends { messages?: Messages }> = NonNullable<Of["messages"]>;

export type Advice = Omit<Words, "message"> & { readonly repair?: string };

export interface RuleTranslation<Of extends { messages?: Messages }> {
  readonly summary: string;
  readonly messages: {
    readonly [Key in keyof TableOf<Of>]: OrGap<(...data: Parameters<TableOf<Of>[Key]>) => Words & Advice>;
  };
}

/** What one of a rule's templates is given. */
export type DataOf<Of extends { messages?: Messages }, Key extends keyof TableOf<Of>> = Parameters<TableOf<Of>[Key]>[0];

export type Templates = Readonly<Record<string, OrGap<(...data: never[]) => unknown>>>;

export interface TranslatedRule {
  readonly summary: string;
  readonly messages: Templates;
}

/** Gives a rule's translation its types. */
export function translate<Of extends { messages?: Messages }>(translation: RuleTranslation<Of>): TranslatedRule {
  return translation;
}
