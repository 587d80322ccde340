// `loads` as rows, which the terminal and Markdown each draw in their own way.

export const MARKS = {
  loaded: { sign: "✓", color: "green" },
  later: { sign: "…", color: "cyan" },
  passed: { sign: "–", color: "dim" },
  damaged: { sign: "!", color: "yellow" },
  lost: { sign: "✗", color: "red" },
  gained: { sign: "+", color: "green" },
  gone: { sign: "−", color: "red" },
  changed: { sign: "~", color: "yellow" },
} as const;

export interface Row {
  /** A heading has none. */
  readonly mark?: keyof typeof MARKS;
  /** How many imports deep it is. */
  readonly depth?: number;
  readonly label: string;
  /** The label is our words, not a path or a name. */
  readonly isPhrase?: boolean;
  readonly tokens?: string;
  /** Its part of all that comes at start-up, if that is large. */
  readonly share?: string;
  readonly note?: string;
  /** For a folded row, the names of its items. */
  readonly names?: readonly string[];
}

/** A group of similar rows that is longer than this is folded. */
export const MAX_ALIKE_ROWS = 12;

export function sumOf(numbers: readonly number[]): number {
  return numbers.reduce((sum, number) => sum + number, 0);
}
