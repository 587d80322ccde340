// What a lint says on stderr, beside its report.
import type { Unreadable, UnreadableFile } from "../snapshot/source.ts";
import { command } from "./command.ts";
import { type Language, phrasebook } from "./language.ts";
import { listOf } from "./wording.ts";

/** What a spinner waits for. */
export type Task = "lint" | "history" | "loads";

export const NOTES = phrasebook("notes", {
  unchecked: ({ paths, cause }: { paths: readonly string[]; cause: Unreadable }) => {
    const why = {
      denied: "permission denied",
      "io-error": "input/output error",
      "not-fetched": "outside the sparse checkout, and not fetched by this partial clone",
      filtered: "behind a git filter that cannot be undone here",
      "ambiguous-name": "several names that are not UTF-8 read as this one, and only one of them is seen",
    }[cause];
    return `${listOf(paths)} ${paths.length > 1 ? "were" : "was"} not checked: ${why}.`;
  },
  unrepairedCopy: ({ path }: { path: string }) =>
    `The working copy of ${path} has unstaged changes, and could not be repaired. Mend it before you stage it: see ${command("git diff --", path)}.`,
  noRestage: () =>
    "pre-commit can lose unstaged work after --restage, so this ran without it. Take it out of the entry.",
  repairsUncommitted: () => "The repairs are in the working tree. Stage and commit them.",
  unfinishedFix: () => "An earlier --fix was stopped half way. Run --fix again to finish it.",
  nothingToFix: () => "There is nothing to fix.",
  nothingToCommit: () => "The repairs left nothing to commit.",
  working: ({ task }: { task: Task }) =>
    ({
      lint: "Checking instruction files",
      history: "Checking instruction files against git's history",
      loads: "Reading instruction files",
    })[task],
  tooManyWarnings: ({ count, max }: { count: number; max: number }) =>
    `Too many warnings: ${count}, and --max-warnings is ${max}.`,
});

/** One for each cause. */
export function uncheckedNotes(files: readonly UnreadableFile[], language: Language): string[] {
  return [...new Set(files.map(({ cause }) => cause))].map((cause) =>
    NOTES.in(language).unchecked({ cause, paths: files.flatMap((file) => (file.cause === cause ? [file.path] : [])) }),
  );
}
