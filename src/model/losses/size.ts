export interface SizeLosses {
  /** The agent skips a file of more than `limit` bytes. */
  "too-large": { readonly limit: number };
  /** A budget of bytes, which the files from the root down to `start` share, runs out in this one. */
  "past-budget": {
    readonly start: string;
    readonly limit: number;
    readonly keptBytes: number;
    readonly excessBytes: number;
    /** Where the cut falls. Undefined in a file that is too large for us to read. */
    readonly line?: number;
    /** The files that have spent some of the budget before it. */
    readonly above: readonly string[];
    /** The key that sets the budget, the file where it belongs, and those that were read for it. */
    readonly setting: string;
    readonly config: string;
    readonly configsRead: readonly string[];
  };
  /** A fixed budget of characters, which it shares with `others`, runs out in this file or before it. */
  "past-character-budget": { readonly limit: number; readonly isDropped: boolean; readonly others: readonly string[] };
  /** Past `limit` characters, alone or with `others`, only the head and the tail are sent. */
  "middle-cut": {
    readonly limit: number;
    readonly firstLine: number;
    readonly lastLine: number;
    readonly others: readonly string[];
    /** Set if the limit is only a floor, which this setting or a larger model raises. */
    readonly setting?: string;
  };
  /** The list of skills is over its budget, so these are sent without their descriptions. */
  "listing-full": {
    readonly names: readonly string[];
    /** The files of all that are listed. */
    readonly listed: readonly string[];
    /** The key that raises the budget. */
    readonly setting?: string;
  };
  /** A file that arrives after start-up is cut at `limit` characters on small models, and perhaps on all. */
  "cut-when-later": { readonly limit: number; readonly limitOnAll?: number };
  /** Past `limit` characters, only a preview is sent of a file that arrives after start-up. */
  "preview-only": { readonly limit: number };
}
