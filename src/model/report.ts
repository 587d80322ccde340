import type { Change } from "../snapshot/change.ts";
import type { Span } from "../text/text.ts";

export interface Location {
  readonly path: string;
  /** Offsets into the file's text. */
  readonly span?: Span;
  /** The symlink through which the agent finds this file. Other tools may share the file, so no fix edits it. */
  readonly link?: string;
}

/** Why a fix can do no harm. docs/contributing/proofs.md says what must hold for each. */
export type Proof = "same-meaning" | "asked-for" | "followed" | "never-shared";

/** A repair, as data. It is tried in memory, and kept only if it does what it claims. */
export interface Fix {
  /** What a plugin claims. For a built-in rule the engine decides, by `proof`. */
  readonly safety: "safe" | "unsafe";
  /** @internal What makes a built-in rule's fix safe. The engine checks it, and without one the fix is unsafe. */
  readonly proof?: Proof;
  /** What it did, for the list of repairs: "removed the tools field". A template gives it as `repair`. */
  readonly summary?: string;
  readonly changes: readonly Change[];
  /** It does all that we may, but the finding stays until the user has done the rest. */
  readonly partial?: boolean;
}

export interface Words {
  /** What is lost. */
  readonly message: string;
  /** What to do. */
  readonly help?: string;
  /** A few words to stand under the span. */
  readonly label?: string;
}

/** A rule's messages: templates over data. `repair` says what the fix did. */
// biome-ignore lint/suspicious/noExplicitAny: each template has data of its own
export type Messages = Readonly<Record<string, (data?: any) => Words & { readonly repair?: string }>>;

/** The key of a template, and its data. */
export type Say<Table extends Messages> = {
  [Key in keyof Table]: readonly [key: Key, ...data: Parameters<Table[Key]>];
}[keyof Table];

export interface ReportPlace extends Location {
  /** Tells findings in one file apart. It must not change when lines move or the wording does. */
  readonly subject?: string;
  /** Other files that are involved: a change to any of them brings the finding into a commit's scope. */
  readonly related?: readonly Location[];
  readonly fix?: Fix;
  /**
   * Reports of one rule and one template that share it have one cause, and are shown as one. Their words may differ
   * in names: of many such, only the first is spelt out. By default, those whose data are equal share it.
   */
  readonly group?: string;
}

/** What a rule yields, in its own words. */
export interface Report extends ReportPlace, Words {}

/** What a rule yields, by one of its templates. */
export interface TemplateReport<Table extends Messages> extends ReportPlace {
  readonly say: Say<Table>;
}
