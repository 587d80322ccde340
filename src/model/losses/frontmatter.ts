import type { Span } from "../../text/text.ts";

/** What exactly is wrong, by the kind of mistake. */
export interface FrontmatterDetails {
  missing: "none" | "bare-cr";
  above: "bom" | "blank" | "blank-line" | "second-fence" | "comment" | "text";
  unclosed: "unclosed";
  "ends-early": "dashes-in-comment" | "dashes-in-value";
  yaml: "wide-character" | "no-space" | "needs-quotes" | "lines" | "swallows-tools" | "repeated-key" | "syntax";
}

/** Why an agent does not get the frontmatter that the author wrote. `wordFrontmatter` has the words. */
export interface FrontmatterMistake {
  readonly kind: keyof FrontmatterDetails;
  readonly detail: FrontmatterDetails[keyof FrontmatterDetails];
  readonly span?: Span;
  /** The character that stands for a colon or a space, or what the parser says of a "syntax" mistake. */
  readonly found?: string;
}
