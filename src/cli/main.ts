import { LintInstructionsError } from "../errors.ts";
import { plain } from "../messages/display/plain-text.ts";
import { ERRORS, wordError } from "../messages/errors.ts";
import type { StagedDiff } from "../watch/cache.ts";
import type { ToolCall } from "./agent-hook-call.ts";
import { parseArguments } from "./arguments.ts";
import { lintCommand } from "./lint.ts";

/** What the entry script has already read from git or stdin, so that it is not read again. */
export interface EarlyExitResult {
  readonly stagedDiff?: StagedDiff;
  readonly call?: ToolCall;
  /** Runs of one `kind` take much the same way through the code. */
  afterLint?(kind?: string): void;
}

async function run(argv: readonly string[], { stagedDiff, call, afterLint }: EarlyExitResult): Promise<number> {
  const args = await parseArguments(argv);
  if (args.values.help) {
    const [{ HELP }, { languageFor }] = await Promise.all([import("../messages/help.ts"), import("./language.ts")]);
    process.stdout.write(HELP.in(await languageFor(argv)).text());
    return 0;
  }
  if (args.values.version) {
    process.stdout.write(`${(await import("../version.ts")).VERSION}\n`);
    return 0;
  }
  if (args.command === "loads") return (await import("./loads.ts")).loadsCommand(args);
  if (args.command === "--lsp") return (await import("./lsp.ts")).lspCommand(args);
  if (args.command === "explain") return (await import("./explain.ts")).explainCommand(args);
  if (args.command === "init") return (await import("./init/index.ts")).initCommand(args);
  if (args.command === "--agent-hook") return (await import("./agent-hook.ts")).agentHookCommand(args, call);
  return lintCommand(args, { stagedDiff, afterLint });
}

export async function main(argv: readonly string[], headStart: EarlyExitResult): Promise<void> {
  try {
    process.exitCode = await run(argv, headStart);
  } catch (thrown) {
    const isExpected =
      thrown instanceof LintInstructionsError || (thrown as NodeJS.ErrnoException | undefined)?.syscall;
    const language = await (await import("./language.ts")).languageFor(argv);
    const debugHint = ERRORS.in(language).bug();
    // A parser or git may quote a file.
    const { withoutSecrets } = await import("../analyses/secrets/mask.ts");
    const { inspect } = await import("node:util");
    const lines = [...withoutSecrets(wordError(thrown, language)).split("\n"), ...(isExpected ? [] : [debugHint])];
    process.stderr.write(lines.map((line) => `lint-instructions: ${plain(line)}\n`).join(""));
    if (process.env.LINT_INSTRUCTIONS_DEBUG) console.error(withoutSecrets(inspect(thrown)));
    // An agent takes exit code 2 from a hook as a rejection of its tool call.
    process.exitCode = argv.includes("--agent-hook") && !argv.includes("init") ? 0 : 2;
  }
}
