import type { Mask } from "../analyses/secrets/mask.ts";
import type { Closing } from "../messages/closing.ts";
import type { WorkingDirectory } from "../messages/command.ts";
import type { Shortfall } from "../messages/comparison.ts";
import type { Language } from "../messages/language.ts";
import type { UncheckedPath } from "../messages/notes.ts";
import type { FileChange } from "../snapshot/snapshot.ts";
import type { UnreadableFile } from "../snapshot/source.ts";
import type { Finding } from "./finding.ts";
import type { Rule } from "./rule.ts";

export interface LintResult {
  /** The findings that were not repaired, sorted by path and position. */
  readonly findings: readonly Finding[];
  /** The findings that this run repaired. */
  readonly fixed: readonly Finding[];
  /** With `dryRun`: the fixes as a patch that `git apply` takes. */
  readonly patch?: string;
  /** With `dryRun`: the files whose fixes the patch lacks, because it would show a key. */
  readonly leftOutOfPatch?: readonly string[];
  /** With `restage`: the repairs undid every staged change, so a commit would be empty. */
  readonly nothingStaged?: boolean;
  /** With `untrusted`: the script configs and the plugins that were not run. */
  readonly skippedCode?: readonly string[];
  /** @internal With `dryRun`: hides the keys that the run has read. */
  readonly mask?: Mask;
  /** @internal With `dryRun`. */
  readonly changes?: readonly FileChange[];
  /** @internal The files that could not be read. */
  readonly unchecked?: readonly UnreadableFile[];
  /** @internal Those of the given paths that a lint does not look at. */
  readonly skippedPaths?: readonly UncheckedPath[];
  /** @internal Working copies with unstaged changes, which a repair of the index did not reach. */
  readonly unrepairedCopies?: readonly string[];
  /** @internal An earlier fix was stopped half way. */
  readonly hasUnfinishedFix?: boolean;
  /** @internal How many of the warnings are about untracked files, which never block a commit. */
  readonly advisoryCount?: number;
  /** @internal What the user must do to get a repair of the working tree into the index. */
  readonly toStage?: ToStage;
  /** @internal The command line writes the paths in its own messages relative to this directory. */
  readonly workingDirectory?: WorkingDirectory;
  /** @internal */
  readonly language?: Language;
  /** @internal The rules that ran, for a format that describes them. */
  readonly rules?: readonly Rule[];
  /** @internal */
  readonly closing?: Closing;
  /** @internal What the agents of a team that shares its files still lack, or get twice. */
  readonly shortfalls?: readonly Shortfall[];
}

export interface ToStage {
  readonly add: readonly string[];
  /** Repaired files that also have unstaged changes of the user's own. */
  readonly addInPart: readonly string[];
  /** These have a new executable bit, which `git add` does not see in this checkout. */
  readonly modes: readonly string[];
  /** The result that the user will get after staging these files. */
  readonly outcome: Pick<LintResult, "findings" | "fixed">;
}
