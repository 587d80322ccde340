import type { LintResult } from "../engine/result.ts";
import { LintInstructionsError } from "../errors.ts";
import { TranslatableError } from "../messages/errors.ts";
import { uncheckedNotes } from "../messages/notes.ts";
import type { Edits } from "../watch/watch.ts";
import { commitMayMatter, editsMayMatter } from "./early-exit.ts";
import type { FixOptions } from "./options.ts";
import type { RepositoryReader } from "./reader.ts";
import type { Request } from "./run/request.ts";
import { prefetch } from "./run/settle.ts";
import { assertOneRevision, type Workspace } from "./workspace.ts";

export async function check(reader: RepositoryReader, options: FixOptions, shouldFix: boolean): Promise<LintResult> {
  const { staged, restage = false, unsafe = false, dryRun = false, errorsOnly = false, paths = [] } = options;
  const { maxWarnings, only } = options;
  if (restage && !(staged && shouldFix)) throw new TranslatableError((say) => say.restageAlone());
  const { repository, pathOf, isUntrusted } = reader.workspace;
  assertOneRevision(repository, options);
  const request = {
    repository,
    isUntrusted,
    paths: paths.map(pathOf),
    fix: shouldFix ? { unsafe, restage, dryRun, errorsOnly, maxWarnings, only } : undefined,
  };
  if (options.edits) return checkEdits(reader, request, options, options.edits);
  const run = staged ? checkIndex : checkWorkingTree;
  const { changes, mask, ...outcome } = await run(reader, request, options);
  const result = { ...outcome, ...(await reader.skippedCode()) };
  // A line in .gitattributes is enough to make a file unreadable.
  if (isUntrusted && result.unchecked?.length)
    throw new LintInstructionsError(uncheckedNotes(result.unchecked, await reader.language()).join("\n"));
  if (!request.fix?.dryRun) return result;
  // The editor tries single fixes, and makes its own edits of them.
  if (only) return { ...result, changes };
  const { fix } = request;
  const { patchWithoutKeys } = await import("./patch.ts");
  const tryOnly = (only: FixOptions["only"]): Promise<LintResult> =>
    run(reader, { ...request, fix: { ...fix, only } }, options);
  return { ...result, ...(await patchWithoutKeys({ changes, mask }, tryOnly)) };
}

type RequestWithoutPlan = Omit<Request, "plan">;

async function checkWorkingTree(
  reader: RepositoryReader,
  request: RequestWithoutPlan,
  options: FixOptions,
): Promise<LintResult> {
  if (request.fix && !request.fix.dryRun) await (await import("./core.ts")).finishEarlierFixes(request.repository);
  // Git lists the files while the code loads.
  const [source, plan, core] = await Promise.all([reader.workingTree(), reader.plan(options), import("./core.ts")]);
  const { snapshot, revision } = await reader.view(source, options.since);
  assertExist(reader.workspace, options, (path) => snapshot.entry(path) !== undefined);
  const history = options.history ? await core.readHistory(source.checkout, source, false) : undefined;
  const result = await core.runOnWorkingTree(
    { ...request, plan: { ...plan, revision, history } },
    source,
    snapshot,
    reader.workspace.start,
  );
  return core.hasUnfinishedFix(request.repository) ? { ...result, closing: undefined, hasUnfinishedFix: true } : result;
}

async function checkEdits(
  reader: RepositoryReader,
  request: RequestWithoutPlan,
  options: FixOptions,
  edits: Edits,
): Promise<LintResult> {
  const { source, snapshot } = await reader.view(await reader.workingTree());
  if (!(await editsMayMatter(reader, source, snapshot, edits.own))) return { findings: [], fixed: [] };
  const [plan, core] = await Promise.all([reader.plan(options), import("./core.ts")]);
  return core.runOnEdits({ ...request, plan }, source, snapshot, edits);
}

async function checkIndex(
  reader: RepositoryReader,
  request: RequestWithoutPlan,
  options: FixOptions,
): Promise<LintResult> {
  const { repository } = request;
  const [commit] = await Promise.all([reader.commit(options.stagedDiff?.changes), reader.config()]);
  const { snapshot, staged } = commit;
  assertExist(reader.workspace, options, (path) => staged.has(path) || snapshot.resolve(path).kind !== "missing");
  // Rules and agents from the command line are validated with the config, so they need a full run.
  const overridesConfig = Object.keys({ ...options.rules, ...options.agents }).length > 0;
  // Only a lint can tell whether a given path is read.
  const needsLint = overridesConfig || options.history || request.paths.length > 0;
  if (!needsLint && !(await commitMayMatter(reader, commit, options.stagedDiff)))
    return { findings: [], fixed: [], language: await reader.language() };

  const [plan, core] = await Promise.all([reader.plan(options), import("./core.ts"), prefetch(repository, snapshot)]);
  const revision = core.stagedRevision(commit, repository);
  const { disk, index, source } = commit;
  const history = options.history ? await core.readHistory({ repository, disk, index }, source, true) : undefined;
  return core.runOnIndex({ ...request, plan: { ...plan, revision, history } }, commit);
}

function assertExist(workspace: Workspace, { paths = [] }: FixOptions, isInGit: (path: string) => boolean): void {
  const missing = paths.find((path) => !workspace.exists(path) && !isInGit(workspace.pathOf(path)));
  if (missing !== undefined) throw new TranslatableError((say) => say.noPath({ path: missing }));
}
