import type { Finding } from "../engine/finding.ts";
import type { LintResult } from "../engine/result.ts";
import { seenFrom } from "../messages/command.ts";
import { plain } from "../messages/display/plain-text.ts";
import { ENGLISH } from "../messages/language.ts";
import { NOTES, uncheckedNotes, untrustedNotes } from "../messages/notes.ts";
import type { FixOptions } from "../session/options.ts";
import { openSessionAt } from "../session/session.ts";
import type { Arguments } from "./arguments.ts";
import { forcedSeverities, languageOptions, namedAgents, oneOf, usageError } from "./arguments.ts";
import type { EarlyExitResult } from "./main.ts";
import { print, printNotes, terminalFor } from "./output.ts";
import { withProgress } from "./progress.ts";

const FORMATS = ["pretty", "json", "github", "sarif", "markdown"] as const;

export async function lintCommand(given: Arguments, { stagedDiff, afterLint }: EarlyExitResult): Promise<number> {
  const args = adaptedToPreCommit(given);
  const { values } = args;
  const format = oneOf("format", values.format ?? "pretty", FORMATS);
  const maxWarnings = maxWarningsOf(values["max-warnings"]);
  const isFixing = Boolean(values.fix || values.diff);
  if (values.unsafe && !isFixing) throw usageError((say) => say.unsafeAlone());
  if (values.diff && format !== "pretty" && format !== "json")
    throw usageError((say) => say.cannotCombine({ option: "--diff", other: `--format ${format}` }));
  const options: FixOptions = {
    paths: args.operands,
    staged: values.staged,
    since: values.since,
    untrusted: values.untrusted,
    history: values.history,
    config: values.config,
    rules: forcedSeverities(args),
    unsafe: values.unsafe,
    restage: values.restage,
    dryRun: values.diff,
    errorsOnly: values.quiet,
    maxWarnings,
    agents: namedAgents(args),
    stagedDiff,
    ...languageOptions(args),
  };
  const session = await openSessionAt(options, args.operands[0]);
  const result = await withProgress(values.history ? "history" : "lint", session, session.check(options, isFixing));

  // The index still has the findings that were repaired on disk, but to list them would look like a failure.
  const outcome = format === "pretty" ? result.toStage?.outcome : undefined;
  const { findings, fixed } = outcome ?? result;
  const shown = values.quiet
    ? { findings: findings.filter(isError), fixed, closing: undefined, shortfalls: [], skippedPaths: [] }
    : { findings, fixed };
  print(await render({ ...result, ...shown }, format, args), values["output-file"]);
  if (values["summary-file"]) print(await render({ ...result, ...shown }, "markdown", args), values["summary-file"]);

  const errorCount = result.findings.filter(isError).length;
  const count = result.findings.length - errorCount - (result.advisoryCount ?? 0);
  // pre-commit fails a hook that edits a file, but does not see one that is new.
  const awaitsCommit = given.values.staged && !values.staged && result.fixed.some(isError);
  const { language = ENGLISH } = result;
  const say = NOTES.in(language);
  const emptyPatchNote = shown.findings.length
    ? say.noFixOffered({ count: shown.findings.length })
    : say.nothingToFix();
  const notes = [
    ...untrustedNotes(values, result.skippedCode, language),
    // The other formats name the skipped paths themselves.
    ...uncheckedNotes(
      [...(result.unchecked ?? []), ...(format === "sarif" ? (result.skippedPaths ?? []) : [])],
      language,
    ),
    ...seenFrom(result.workingDirectory, () =>
      (result.unrepairedCopies ?? []).map((path) => say.unrepairedCopy({ path })),
    ),
    ...(given.values.restage && !values.restage ? [say.noRestage()] : []),
    ...(result.hasUnfinishedFix ? [say.unfinishedFix()] : []),
    ...(awaitsCommit ? [say.repairsUncommitted()] : []),
    ...(result.leftOutOfPatch ? [say.leftOutOfPatch({ paths: result.leftOutOfPatch })] : []),
    ...(values.diff && format === "pretty" && !result.patch && !result.leftOutOfPatch ? [emptyPatchNote] : []),
    ...(result.nothingStaged && format !== "pretty" ? [say.nothingToCommit()] : []),
    ...(count > maxWarnings ? [say.tooManyWarnings({ count, max: maxWarnings })] : []),
  ];
  printNotes(notes);
  const kind = values.staged ? "staged" : "all";
  afterLint?.(result.rules ? kind : undefined);
  return errorCount || count > maxWarnings || result.nothingStaged || awaitsCommit ? 1 : 0;
}

function isError({ severity }: Finding): boolean {
  return severity === "error";
}

async function render(result: LintResult, format: (typeof FORMATS)[number], args: Arguments): Promise<string> {
  if (format === "json") return (await import("../reporters/json.ts")).json(result);
  if (format === "github") return (await import("../reporters/github.ts")).github(result);
  if (format === "sarif") return (await import("../reporters/sarif.ts")).sarif(result);
  if (format === "markdown") return (await import("../reporters/markdown.ts")).markdown(result);
  if (result.patch !== undefined) return patchForOutput(result.patch, args);
  // A clean hook run has nothing to say, and loads nothing to say it with.
  if (!result.findings.length && !result.fixed.length && !result.closing && !result.skippedPaths?.length) return "";
  const [{ pretty }, { compareCommand, rerunCommand }] = await Promise.all([
    import("../reporters/pretty.ts"),
    import("./rerun.ts"),
  ]);
  const options = {
    terminal: terminalFor(args),
    rerun: rerunCommand(args, result),
    // `loads` would run the scripts of an untrusted change.
    compare: args.values.untrusted ? undefined : compareCommand(args),
    wasFixing: args.values.fix ?? false,
    hidesUnstaged: isUnderPreCommit(),
  };
  return seenFrom(result.workingDirectory, () => pretty(result, options));
}

/** A patch holds users' text as it is, which is right for a pipe, but not for a terminal or a CI log. */
function patchForOutput(patch: string, { values }: Arguments): string {
  if (!patch || values["output-file"] !== undefined) return patch;
  if (process.stdout.isTTY) return patch.split(/\r?\n/).map(plain).join("\n");
  if (!process.env.GITHUB_ACTIONS) return patch;
  // `git apply` passes over these two lines.
  const token = crypto.randomUUID();
  return `::stop-commands::${token}\n${patch}::${token}::\n`;
}

function maxWarningsOf(text: string | undefined): number {
  if (text === undefined || text === "-1") return Infinity;
  if (!/^\d+$/.test(text)) throw usageError((say) => say.notWholeNumber({ option: "--max-warnings", value: text }));
  return Number(text);
}

function isUnderPreCommit(): boolean {
  return process.env.PRE_COMMIT === "1";
}

/** The pre-commit framework runs one entry in a commit and in CI alike, so its meaning depends on where it runs. */
function adaptedToPreCommit(args: Arguments): Arguments {
  const { values } = args;
  if (!isUnderPreCommit() || !values.staged || values.since !== undefined) return args;
  // pre-commit fails to put unstaged edits back over a line that the hook has staged.
  const restage = values.restage && !values.fix && !values.diff;
  // Git names the index to the hooks of a commit. Elsewhere, as under --all-files, what is staged is beside the point.
  const { GIT_INDEX_FILE, PRE_COMMIT_FROM_REF } = process.env;
  const scope = GIT_INDEX_FILE ? {} : { staged: false, since: PRE_COMMIT_FROM_REF || undefined };
  return { ...args, values: { ...values, ...scope, restage } };
}
