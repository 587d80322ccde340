/** How an import misses a file that is there. */
export type ImportMistake =
  | "touching"
  | "first-character"
  | "space"
  | "spelling"
  | "letter-case"
  | "no-extension"
  | "base"
  | "wide-character"
  | "after-bom";

/** An import as it should be written. */
export interface Correction {
  /** The file that it is meant to bring. */
  readonly meant: string;
  /** With its "@". Undefined if the agent has no way to write that path. */
  readonly proper?: string;
}

export interface Guess extends Correction {
  readonly mistake: ImportMistake;
  /** The full-width or special character that was typed in place of its ASCII form. */
  readonly character?: string;
  /** The symlink in another directory from which the agent reads the path. For others, it may be right. */
  readonly link?: string;
}

export interface ImportFailure {
  /** What follows the "@". */
  readonly written: string;
  /** "untracked" is on disk but not in the commit, and "bold" a path that Markdown takes apart. */
  readonly cause:
    | "miswritten"
    | "in-html"
    | "bold"
    | "missing"
    | "untracked"
    | "wildcard"
    | "directory"
    | "extension"
    | "too-deep";
  /** Where the agent looks, if it sees an import at all. */
  readonly target?: string;
  /** How many imports in a row the agent follows. */
  readonly maxHops: number;
  readonly guess?: Guess;
  /** Where its file has gone: as git says, or else by the one file that has its name. */
  readonly move?: Correction & { readonly isProven: boolean };
}

/** Why an import that loads here does not load for everyone. */
export type Unportability =
  | { readonly kind: "absolute"; readonly proper: string }
  | { readonly kind: "outside" }
  | { readonly kind: "punctuation"; readonly mark: string; readonly fixedIn: string }
  | { readonly kind: "start"; readonly starts: readonly string[] };

/** What is left open, so that it swallows the text below. */
export type Opener = "dashes" | "comment" | "open-comment" | "fence";

export interface ImportLosses {
  /** It loads nothing, and is surely meant as an import. */
  "broken-import": ImportFailure;
  "unportable-import": { readonly written: string; readonly target: string } & Unportability;
  /** A word that is no import, but that the agent replaces with an error. */
  "at-word": {
    readonly word: string;
    /** Backticks around it are enough, unless it is in code already, or the file has a backtick on its own. */
    readonly enclosedBy?: "code" | "stray-backtick";
  };
  "swallowed-text": { readonly by: Opener; readonly lastLine: number };
  /** The first text that makes the agent discard its file. */
  "blocked-text": {
    readonly text: string;
    readonly kind: "invisible" | "directive" | "phrase";
    readonly otherLines: readonly number[];
  };
  /** A plain file that holds only a path, where a symlink was meant. */
  "link-as-text": { readonly target: string };
}
