// Ways in which an AGENTS.md fails to reach an agent. `guide` is its path, as the agent would open it, and `line` is
// the import that would bring it.
import type { Change } from "../../snapshot/change.ts";

/** Why something that looks like an import of the guide brings nothing. */
export type NearMiss =
  | "flattened"
  | "touching"
  | "wrong-base"
  | "wrong-path"
  | "syntax"
  | "frontmatter"
  | "code-block"
  | "code-span"
  | "comment"
  | "html-block"
  | "link"
  | "mention";

/** A file that the agent reads instead of the guide, and that could import it. */
export interface HidingFile {
  readonly guide: string;
  readonly line: string;
  /** Set if the file is a symlink. */
  readonly leadsTo?: string;
  readonly nearMiss?: NearMiss;
  /** Where the agent looks for an import that loads nothing. */
  readonly looksFor?: string;
  /** The full-width or special character that was typed in place of its ASCII form. */
  readonly character?: string;
  /** The fix mends what is written, rather than adding a line. */
  readonly isCorrection?: boolean;
  /** Much of the guide stands in what the agent gets already, though too little for a copy. */
  readonly overlaps?: boolean;
}

export type NewLink = Extract<Change, { kind: "symlink" }>;

/** `start` is the first start directory that misses the guide. The file `settings` could name it too. */
export type Unread = { readonly guide: string; readonly start: string; readonly settings?: string } & (
  | ({ readonly why: "not-imported" } & HidingFile)
  /** The file that the agent looks for, `bridge`, does not exist. */
  | { readonly why: "no-bridge"; readonly bridge: string; readonly line: string }
  /** The setting `key` in `config` would have to name it. */
  | { readonly why: "not-named"; readonly key: string; readonly config: string; readonly isNew?: boolean }
  /** A path in `key` starts at the launch directory, which is not the guide's. */
  | { readonly why: "named-from-elsewhere"; readonly key: string; readonly config: string }
  /** The agent takes one file only. `freeName` comes earlier still. */
  | { readonly why: "outranked"; readonly freeName?: string }
  | { readonly why: "empty-override" }
  /** The guide is a symlink to `target`, and the agent follows none. */
  | { readonly why: "symlink"; readonly target: string }
  /** The guide holds only `word`, an import of `target`. Its text would not fit here if `isTooLong`. */
  | { readonly why: "unexpanded"; readonly word: string; readonly target: string; readonly isTooLong: boolean }
);

export interface AgentsMdLosses {
  /** At the CLAUDE.md beside it. */
  "agents-md-hidden": HidingFile;
  /** At the .claude/CLAUDE.md beside it. */
  "agents-md-hidden-from-folder": HidingFile;
  /** It loads from the root, but not from `starts`. It would through `link`. */
  "agents-md-lost-at-start": {
    readonly guide: string;
    readonly starts: readonly string[];
    readonly isImportDropped: boolean;
    readonly link?: { readonly path: string; readonly target: string };
  };
  /** On this machine only: at a personal file or, if a file `above` the repository hides them, at the first guide. */
  "agents-md-hidden-locally": {
    readonly guides: readonly string[];
    readonly above?: string;
    readonly line?: string;
  };
  /** At a package's guide, for which the agent does not look because of the root's file `by`. */
  "agents-md-nested": {
    readonly by: string;
    /** The file that could import it. */
    readonly bridge: string;
    readonly line: string;
    /** A site may be built from that folder. */
    readonly isAmongPages: boolean;
  };
  /** At a guide that loads only while there is no `bridge`. `costsPackages`: with one, a start in a package loses it. */
  "agents-md-fallback": {
    readonly bridge: string;
    readonly costsPackages: boolean;
    readonly isGenerated: boolean;
    /** Set if the fix makes symlinks: the agents that an import would give the text twice. */
    readonly spared?: readonly string[];
  };
  /** At a copy that the agent gets instead. `missed` are the numbers of the guide's lines that it lacks. */
  "agents-md-copy": {
    readonly guide: string;
    readonly line: string;
    readonly missed: readonly number[];
  };
  "agents-md-unread": Unread;
}
