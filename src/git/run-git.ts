import { Buffer } from "node:buffer";
import { spawnSync } from "node:child_process";
import type { Readable } from "node:stream";
import { LintInstructionsError, messageOf } from "../errors.ts";
import { library } from "../text/libraries.ts";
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
  /** The program stands still until git has ended. That is quicker for a command that takes a millisecond or two. */
  readonly blocks?: boolean;
}

/** Which git runs, where, and with which variables. */
interface GitProcess {
  readonly binary: string;
  readonly cwd: string;
  readonly env: NodeJS.ProcessEnv;
}

/** Runs git and gives its output as bytes. */
export async function runGit(
  cwd: string,
  args: readonly string[],
  options: GitOptions = {},
  useGitDir = false,
): Promise<Buffer> {
  const binary = findGit(options.top ?? cwd);
  if (!binary) throw new LintInstructionsError("This is a git repository, but git is not on the PATH.");
  const env = Object.fromEntries(Object.entries(process.env).filter(([key]) => useGitDir || key !== "GIT_DIR"));
  if (options.indexFile) env.GIT_INDEX_FILE = options.indexFile;
  try {
    const run = options.blocks ? runBlocking : runInBackground;
    return await run({ binary, cwd, env }, args, options);
  } catch (thrown) {
    const message = messageOf(thrown).trim();
    const advice = message.includes("promisor remote") ? `${PARTIAL_CLONE}\n` : "";
    throw new LintInstructionsError(`${advice}git ${args[0]} failed: ${message.replace(/\n\s+at .*/g, "")}`);
  }
}

function runBlocking({ binary, cwd, env }: GitProcess, args: readonly string[], options: GitOptions): Buffer {
  const { input = "", ok = [0], maxBytes = Infinity } = options;
  const { status, stdout, stderr, error } = spawnSync(binary, args, { cwd, env, input, maxBuffer: maxBytes });
  if (stdout?.length > maxBytes || (!error && status !== null && ok.includes(status))) return stdout;
  throw stderr?.length ? new Error(String(stderr)) : (error ?? exitError(status));
}

async function runInBackground(
  { binary, cwd, env }: GitProcess,
  args: readonly string[],
  options: GitOptions,
): Promise<Buffer> {
  const { input = "", ok = [0], indexFile, maxBytes = Infinity } = options;
  let output: Buffer[] = [];
  let printed = 0;
  const git = library("simple-git").simpleGit({
    baseDir: cwd,
    binary,
    // simple-git drops or refuses what is not listed. The user's environment is git's to read: `git commit -a`
    // names its index there, and a container its safe.directory.
    allowEnvironment: Object.keys(env),
    allowConfig: Object.entries(env).flatMap(([key, value = ""]) => (key.startsWith("GIT_CONFIG_KEY_") ? [value] : [])),
    unsafe: { allowUnsafeCustomBinary: true, allowUnsafeConfigEnvCount: true },
    completion: { onClose: true, onExit: false },
    // An empty string would leave stdin open.
    input: () => Buffer.from(input),
    errors: (error, result) => {
      if (!ok.includes(result.exitCode) && printed <= maxBytes) return error ?? exitError(result.exitCode);
      // Taking the chunks away spares simple-git turning them into a string, which would also corrupt them.
      output = result.stdOut.splice(0);
      return undefined;
    },
  });
  if (indexFile) git.env(env);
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
}

function exitError(code: number | null): Error {
  return new Error(code === null ? "a signal stopped it" : `exit code ${code}`);
}

/** The records of output that was asked for with -z. */
export function recordsOf(output: Buffer): string[] {
  return output.toString().split("\0").slice(0, -1);
}
