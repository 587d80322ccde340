// What is wrong with a block of frontmatter, for every rule that reports it.
import type { FrontmatterMistake } from "../model/losses/frontmatter.ts";
import { ENGLISH, type Language, phrasebook } from "./language.ts";

export interface FrontmatterWords {
  /** A clause: "a blank line stands above ---". */
  readonly reason: string;
  readonly help: string;
  readonly label?: string;
  readonly repair?: string;
}

const FIRST_LINE = { help: "Make --- the very first line of the file.", repair: "made --- the first line" };

const EARLY_END = {
  label: "the block ends here",
  help: "Three dashes close the block wherever they are, even in quotes. Write fewer, or another character.",
  repair: "kept --- from ending the frontmatter early",
};

const INVALID = { reason: "its frontmatter is not valid YAML", repair: "made the frontmatter valid YAML" };
const QUOTE = "Put the value in quotes.";
const INDENT = "Write | after the key, and indent each line of the text.";

const WIDE: Record<string, string> = {
  "：": "a full-width colon (：, U+FF1A)",
  "\u3000": "a full-width space (U+3000)",
  "\u00A0": "a no-break space (U+00A0)",
};

type Table = Record<FrontmatterMistake["detail"], (data: { found: string }) => FrontmatterWords>;

export const FRONTMATTER = phrasebook<Table>("frontmatter", {
  none: () => ({ reason: "it has no frontmatter", help: "Start the file with a block between two --- lines." }),
  "bare-cr": () => ({ reason: "its lines end in a bare CR", help: "Save it with LF or CRLF line ends." }),
  bom: () => ({
    reason: "there is a byte order mark before ---",
    help: "Save it as UTF-8 without a BOM.",
    repair: "removed the byte order mark",
  }),
  blank: () => ({ ...FIRST_LINE, reason: "there is white space before ---" }),
  "blank-line": () => ({ ...FIRST_LINE, reason: "there is a blank line above ---" }),
  "second-fence": () => ({ ...FIRST_LINE, reason: "there is a second --- above ---" }),
  comment: () => ({
    ...FIRST_LINE,
    reason: "there is a comment above ---",
    repair: "moved a comment from above --- into the body",
  }),
  text: () => ({ ...FIRST_LINE, reason: "there is text above ---", repair: "moved text from above --- into the body" }),
  unclosed: () => ({
    reason: "its frontmatter has no closing ---",
    help: "Add a line with only --- after the last field.",
  }),
  "dashes-in-comment": () => ({ ...EARLY_END, reason: "a --- inside a comment ends the frontmatter early" }),
  "dashes-in-value": () => ({ ...EARLY_END, reason: "a --- inside a value ends the frontmatter early" }),
  "wide-character": ({ found }) => ({
    reason: `its frontmatter has ${WIDE[found]}, which YAML takes for text`,
    help: found === "：" ? "Write a plain colon and a space after each key." : "Write plain spaces there.",
    repair: "changed full-width or no-break characters in the frontmatter to ASCII colons and spaces",
  }),
  "no-space": () => ({
    ...INVALID,
    label: "a key needs a plain colon and a space after it",
    help: "Write a space after the colon.",
  }),
  "needs-quotes": () => ({ ...INVALID, label: "this value needs quotes", help: QUOTE }),
  lines: () => ({ ...INVALID, label: "YAML cannot read the lines of this value", help: INDENT }),
  "swallows-tools": () => ({
    ...INVALID,
    label: "a line about tools below is taken for a part of this value",
    help: "Write that line as a field of its own, such as tools: Read, Grep.",
  }),
  "repeated-key": () => ({ ...INVALID, label: "this key is repeated", help: "Keep one of the two." }),
  syntax: ({ found }) => ({ ...INVALID, label: found, help: "Write each field as key: value." }),
});

export function wordFrontmatter(
  { detail, found = "" }: FrontmatterMistake,
  language: Language = ENGLISH,
): FrontmatterWords {
  return FRONTMATTER.in(language)[detail]({ found });
}
