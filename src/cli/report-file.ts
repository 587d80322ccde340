// Writes the report to the file that --output-file names.
import { lstatSync, mkdirSync, realpathSync, writeFileSync } from "node:fs";
import { dirname, isAbsolute, relative, resolve, sep } from "node:path";
import { LintInstructionsError, messageOf } from "../errors.ts";
import { findGitRoot } from "../git/git-directory.ts";

export function writeReport(text: string, given: string): void {
  const file = resolve(given);
  try {
    const link = [...stepsTo(file)].find((step) => mayBePlanted(step, given));
    if (link) throw new Error(`${relative(".", link)} is a symlink, which could lead anywhere. Give the real path.`);
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(file, text);
  } catch (thrown) {
    throw new LintInstructionsError(`Could not write the report to ${given}: ${messageOf(thrown)}`);
  }
}

function* stepsTo(file: string): Generator<string> {
  for (let step = file; step !== dirname(step); step = dirname(step)) yield step;
}

/**
 * A symlink that came with the files being linted: whoever wrote a pull request chose where it leads. The system's
 * own, such as /dev/stdout or macOS's /tmp, are followed.
 */
function mayBePlanted(step: string, given: string): boolean {
  if (!lstatSync(step, { throwIfNoEntry: false })?.isSymbolicLink()) return false;
  const isInRepository = findGitRoot(realpathSync.native(dirname(step))) !== undefined;
  return isInRepository || (!isAbsolute(given) && step.startsWith(process.cwd() + sep));
}
