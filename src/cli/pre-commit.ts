// The pre-commit framework runs one entry in a commit and in CI alike, so what it should mean depends on where it runs.
import type { Arguments } from "./arguments.ts";

export function isUnderPreCommit(): boolean {
  return process.env.PRE_COMMIT === "1";
}

export function adaptedToPreCommit(args: Arguments): Arguments {
  const { values } = args;
  if (!isUnderPreCommit() || !values.staged || values.since !== undefined) return args;
  // pre-commit fails to put unstaged edits back over a line that the hook has staged.
  const restage = values.restage && !values.fix && !values.diff;
  // Git names the index to the hooks of a commit. Elsewhere, as under --all-files, what is staged is beside the point.
  const { GIT_INDEX_FILE, PRE_COMMIT_FROM_REF } = process.env;
  const scope = GIT_INDEX_FILE ? {} : { staged: false, since: PRE_COMMIT_FROM_REF || undefined };
  return { ...args, values: { ...values, ...scope, restage } };
}
