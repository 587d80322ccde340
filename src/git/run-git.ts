import { Buffer } from "node:buffer";
import type { Readable } from "node:stream";
import { simpleGit } from "simple-git";
import { LintInstructionsError, messageOf } from "../errors.ts";
import { findGit } from "./find-program.ts";

const PARTIAL_CLONE =
  "This partial clone lacks files that the check needs, and git could not fetch them. Run this again once the remote can be reached.";

export interface GitOptions {
  readonly input?: string;
  /** Exit codes that are answers rather than failures. */
  readonly ok?: readonly number[];
  /** Another index than the one that git gave the hook. */
  readonly indexFile?: string;
  /** Git is stopped once it has printed more than this, and what it has printed so far is returned. */
  readonly maxBytes?: number;
  /** The top of the repository, if git is started below it. */
  readonly top?: string;
}

/** Runs git and gives its output as bytes. */
export async function runGit(
  cwd: string,
  args: readonly string[],
  options: GitOptions = {},
  useGitDir = false,
): Promise<Buffer> {
  const { input = "", ok = [0], indexFile, maxBytes = Infinity } = options;
  const binary = findGit(options.top ?? cwd);
  if (!binary) throw new LintInstructionsError("This is a git repository, but git is not on the PATH.");
  const inherited = Object.entries(process.env).filter(([key]) => useGitDir || key !== "GIT_DIR");
  let output: Buffer[] = [];
  let printed = 0;
  try {
    const git = simpleGit({
      baseDir: cwd,
      binary,
      // simple-git drops or refuses what is not listed. The user's environment is git's to read: `git commit -a`
      // names its index there, and a container its safe.directory.
      allowEnvironment: [...inherited.map(([key]) => key), "GIT_INDEX_FILE"],
      allowConfig: inherited.flatMap(([key, value = ""]) => (key.startsWith("GIT_CONFIG_KEY_") ? [value] : [])),
      unsafe: { allowUnsafeCustomBinary: true, allowUnsafeConfigEnvCount: true },
      completion: { onClose: true, onExit: false },
      // An empty string would leave stdin open.
      input: () => Buffer.from(input),
      errors: (error, result) => {
        if (!ok.includes(result.exitCode) && printed <= maxBytes)
          return error ?? new Error(result.exitCode === null ? "a signal stopped it" : `exit code ${result.exitCode}`);
        // Taking the chunks away spares simple-git turning them into a string, which would also corrupt them.
        output = result.stdOut.splice(0);
        return undefined;
      },
    });
    if (indexFile) git.env({ ...Object.fromEntries(inherited), GIT_INDEX_FILE: indexFile });
    git.outputHandler((_command, stdout) => {
      stdout.on("data", (chunk: Buffer) => {
        printed += chunk.length;
        if (printed > maxBytes) (stdout as Readable).destroy();
      });
      // simple-git would wait 50 ms for more after a command that has printed nothing.
      stdout.on("end", () => stdout.emit("data", Buffer.alloc(0)));
    });
    await git.raw([...args]);
    return Buffer.concat(output);
  } catch (thrown) {
    const message = messageOf(thrown).trim();
    const advice = message.includes("promisor remote") ? `${PARTIAL_CLONE}\n` : "";
    throw new LintInstructionsError(`${advice}git ${args[0]} failed: ${message.replace(/\n\s+at .*/g, "")}`);
  }
}

/** The records of output that was asked for with -z. */
export function recordsOf(output: Buffer): string[] {
  return output.toString().split("\0").slice(0, -1);
}
