// What a lint says beside its findings.
import type { Unreadable } from "../snapshot/source.ts";
import { command } from "./command.ts";
import { type Language, phrasebook } from "./language.ts";
import { countOf, listOf } from "./wording.ts";

export interface UncheckedPath {
  readonly path: string;
  /** It could not be read, or a lint does not look at it. */
  readonly cause: Unreadable | "not-loaded" | "git-ignored" | "excluded" | "outside";
}

/** What a spinner waits for. */
export type Task = "lint" | "history" | "loads";

export const NOTES = phrasebook("notes", {
  unchecked: ({ paths, cause }: { paths: readonly string[]; cause: UncheckedPath["cause"] }) => {
    const them = paths.length > 1 ? "them" : "it";
    const why = {
      denied: "permission denied",
      "io-error": "input/output error",
      "not-fetched": "outside the sparse checkout, and not fetched by this partial clone",
      filtered: "behind a git filter that cannot be undone here",
      "ambiguous-name": "several names that are not UTF-8 read as this one, and only one of them is seen",
      "not-loaded": `no agent in use loads ${them}`,
      "git-ignored": `git ignores ${them}`,
      excluded: "left out as data, or by the config",
      outside: "in a submodule, or behind a symlink that leaves the repository",
    }[cause];
    return `${listOf(paths)} ${paths.length > 1 ? "were" : "was"} not checked: ${why}.`;
  },
  unrepairedCopy: ({ path }: { path: string }) =>
    `The working copy of ${path} has unstaged changes, and could not be repaired. Fix it before you stage it: see ${command("git diff --", path)}.`,
  noRestage: () =>
    "pre-commit can lose unstaged work after --restage, so this ran without it. Remove it from the entry.",
  repairsUncommitted: () => "The repairs are in the working tree. Stage and commit them.",
  unfinishedFix: () => "An earlier --fix was stopped half way. Run --fix again to finish it.",
  skippedCode: ({ names }: { names: readonly string[] }) =>
    `${listOf(names)} ${names.length > 1 ? "were" : "was"} not run, as code from these files is not trusted here. The defaults are used instead of a script's settings, and a plugin's rules are left out.`,
  nothingTrusted: () =>
    "With --untrusted and neither --since nor --staged, the repository's own config and directives are not used.",
  leftOutOfPatch: ({ paths }: { paths: readonly string[] }) =>
    `The patch leaves out the fixes that touch ${listOf(paths)}, as it would show a key. Remove the key, or use --fix.`,
  nothingToFix: () => "There is nothing to fix.",
  noFixOffered: ({ count }: { count: number }) =>
    `The patch is empty, but ${countOf(count, "finding")} ${count > 1 ? "remain" : "remains"}. Run without --diff to see ${count > 1 ? "them" : "it"}.`,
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
export function uncheckedNotes(files: readonly UncheckedPath[], language: Language): string[] {
  return [...new Set(files.map(({ cause }) => cause))].map((cause) =>
    NOTES.in(language).unchecked({ cause, paths: files.flatMap((file) => (file.cause === cause ? [file.path] : [])) }),
  );
}

/** What --untrusted did in place of what the repository asks for. */
export function untrustedNotes(
  { untrusted, staged, since }: { untrusted?: boolean; staged?: boolean; since?: string },
  skippedCode: readonly string[] | undefined,
  language: Language,
): string[] {
  const say = NOTES.in(language);
  return [
    ...(untrusted && !staged && since === undefined ? [say.nothingTrusted()] : []),
    ...(skippedCode ? [say.skippedCode({ names: skippedCode })] : []),
  ];
}
