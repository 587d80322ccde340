// The words around the findings, in the reports that people read.
import { phrasebook } from "./language.ts";
import { countOf, listOf, numberOf } from "./wording.ts";

export interface FixCount {
  readonly count: number;
  /** How many findings there are in all. */
  readonly of: number;
  readonly command: string;
}

export const REPORT = phrasebook("report", {
  severity: ({ severity }: { severity: "error" | "warn" }): string => (severity === "error" ? "error" : "warning"),
  help: () => "help:",
  likewise: () => "likewise:",
  fixed: () => "fixed",
  counts: ({ errors, warnings }: { errors: number; warnings: number }) =>
    `${[errors && countOf(errors, "error"), warnings && countOf(warnings, "warning")].filter(Boolean).join(", ")}.`,
  safeFixes: ({ count, of, command, isAgain }: FixCount & { isAgain: boolean }) => {
    const all = count === 1 ? "it" : "them";
    return `Run ${command}${isAgain ? " again" : ""} to repair ${count < of ? numberOf(count) : all}.`;
  },
  unsafeFixes: ({ count, of, command }: FixCount) => {
    const some = count === 1 ? "1 has" : `${numberOf(count)} have`;
    return `${of === 1 ? "It has" : some} an unsafe fix: see it with ${command}.`;
  },
  notStaged: ({ commands }: { commands: readonly string[] }) =>
    `The repairs are not staged. Run ${listOf(commands)}, then commit again.`,
  mayHaveUnstaged: () => "If a file has unstaged edits, use `git add -p` for it.",
  nothingLeft: () => "The repairs undid every change in this commit, so there is nothing left to commit.",

  toModel: () =>
    "lint-instructions found mistakes in the agents' files that the last commit did not have. Fix those that your edits caused. Paths are from the repository's root.",
  findingsLeftOut: ({ count }: { count: number }) => `${countOf(count, "more finding")} did not fit.`,
  annotationsLeftOut: ({ errors, warnings, max }: { errors: number; warnings: number; max: number }) =>
    `GitHub shows only ${max} annotations of a kind. This step's log has ${listOf([errors && countOf(errors, "more error"), warnings && countOf(warnings, "more warning")].filter((part) => part !== 0))}.`,

  columns: () => ({ rule: "Rule", place: "Where", message: "Finding", help: "Help" }),
  noFindings: () => "No findings.",
  morePlaces: ({ count }: { count: number }) => `and ${numberOf(count)} more`,
  linesLeftOut: ({ count }: { count: number }) =>
    `${countOf(count, "more line")} did not fit. \`--format json\` has everything.`,
});
