import { AGENT_PATH } from "../agents/names.ts";
import type { Config, FoundConfig } from "../config/config.ts";
import type { LintResult } from "../engine/result.ts";
import { LintInstructionsError } from "../errors.ts";
import { Disk } from "../git/disk.ts";
import { type Commit, openCommit } from "../run/commit.ts";
import { prefetch } from "../run/prefetch.ts";
import { mayMatter } from "../run/relevance.ts";
import type { Request } from "../run/request.ts";
import { openWorkingTree } from "../run/working-tree.ts";
import type { FixOptions } from "./options.ts";
import { assertOneRevision, openWorkspace, type Workspace } from "./workspace.ts";

export async function check(options: FixOptions, shouldFix: boolean): Promise<LintResult> {
  const { staged, restage = false, unsafe = false, dryRun = false, errorsOnly = false, paths = [] } = options;
  if (restage && !(staged && shouldFix)) throw new LintInstructionsError("--restage needs --staged and --fix.");
  const workspace = await openWorkspace(options, paths[0]);
  const { repository } = workspace;
  assertOneRevision(repository, options);
  const request = {
    repository,
    paths: paths.map(workspace.pathOf),
    fix: shouldFix ? { unsafe, restage, dryRun, errorsOnly, maxWarnings: options.maxWarnings } : undefined,
  };
  const { changes, ...result } = await (staged ? checkIndex : checkWorkingTree)(workspace, request, options);
  if (!request.fix?.dryRun) return result;
  const { patchOf } = await import("../reporters/patch.ts");
  return { ...result, patch: patchOf(changes ?? []) };
}

type Unplanned = Omit<Request, "plan">;

async function checkWorkingTree(workspace: Workspace, request: Unplanned, options: FixOptions): Promise<LintResult> {
  assertExist(workspace, options, () => false);
  // Git lists the files while the code loads.
  const [source, config, core] = await Promise.all([
    openWorkingTree(request.repository, new Disk(request.repository)),
    workspace.findConfig(),
    import("./core.ts"),
  ]);
  const plan = await core.planFor(config, options.rules);
  const revision = options.since === undefined ? undefined : await core.revisionSince(source, options.since);
  return core.runOnWorkingTree({ ...request, plan: { ...plan, revision, vantage: workspace.vantage } }, source);
}

async function checkIndex(workspace: Workspace, request: Unplanned, options: FixOptions): Promise<LintResult> {
  const { repository } = request;
  const [commit, config] = await Promise.all([openCommit(repository), workspace.findConfig()]);
  assertExist(
    workspace,
    options,
    (path) => commit.staged.has(path) || commit.snapshot.resolve(path).kind !== "missing",
  );
  const mustRun =
    Object.keys(options.rules ?? {}).length > 0 || (config !== undefined && defeatsEarlyExit(config, commit));
  if (!mustRun && !(await mayMatter(repository, commit))) return { findings: [], fixed: [] };

  const stagesInstructions = [...commit.staged.keys()].some((path) => AGENT_PATH.test(path));
  const [working, core] = await Promise.all([
    stagesInstructions ? openWorkingTree(repository, commit.disk) : undefined,
    import("./core.ts"),
    prefetch(repository, commit.snapshot),
  ]);
  const plan = { ...(await core.planFor(config, options.rules)), revision: core.stagedRevision(commit, repository) };
  return core.runOnIndex({ ...request, plan: { ...plan, vantage: workspace.vantage } }, commit, working);
}

/** A staged config is to be checked. Plugins and further personal files can make any path matter, and so can a new start directory. */
function defeatsEarlyExit({ value, name }: FoundConfig, { staged }: Commit): boolean {
  const { plugins, startDirs, rules, overrides } = (value ?? {}) as Config;
  const sections = [rules, ...(Array.isArray(overrides) ? overrides.map((override) => override?.rules) : [])];
  const namesPersonalFiles = sections.some((section) => Array.isArray(section?.["override-files-gitignored"]));
  const addsPaths = startDirs !== undefined && [...staged.values()].some(({ status }) => status === "A");
  return staged.has(name) || plugins !== undefined || namesPersonalFiles || addsPaths;
}

function assertExist(workspace: Workspace, { paths = [] }: FixOptions, isInGit: (path: string) => boolean): void {
  const missing = paths.find((path) => !workspace.exists(path) && !isInGit(workspace.pathOf(path)));
  if (missing !== undefined) throw new LintInstructionsError(`There is no file or directory ${missing}.`);
}
