import { AGENT_PATH } from "../agents/names.ts";
import type { LoadsResult } from "../engine/loads.ts";
import type { LoadsView } from "../engine/loads-view.ts";
import type { Revision } from "../engine/plan.ts";
import { LintInstructionsError } from "../errors.ts";
import { Disk } from "../git/disk.ts";
import type { Repository } from "../git/repository.ts";
import { WorkingSource } from "../git/working-source.ts";
import { openCommit } from "../run/commit.ts";
import { settle } from "../run/settle.ts";
import { openWholeDisk } from "../run/working-tree.ts";
import { Snapshot } from "../snapshot/snapshot.ts";
import type { UnreadableFile } from "../snapshot/source.ts";
import type { LoadsOptions } from "./options.ts";
import { assertOneRevision, openWorkspace } from "./workspace.ts";

export async function findLoads(options: LoadsOptions): Promise<LoadsResult> {
  const view = await openLoads(options, false);
  return (await import("./core.ts")).loadsResultOf(view);
}

export async function openLoads(
  options: LoadsOptions,
  findsFaults: boolean,
): Promise<LoadsView & { unchecked: UnreadableFile[] }> {
  const { dir = ".", read, agents, plugins = [] } = options;
  const workspace = await openWorkspace(options, dir);
  const { repository } = workspace;
  assertOneRevision(repository, options);
  const [{ snapshot, disk, revision }, config, core] = await Promise.all([
    openFiles(repository, options),
    workspace.findConfig(),
    import("./core.ts"),
  ]);
  const plan = { ...(await core.planFor(config)), revision };
  const directoryAt = (given: string): string => {
    const { kind, path } = snapshot.resolve(workspace.pathOf(given));
    if (kind !== "directory") throw new LintInstructionsError(`There is no directory ${given}.`);
    return path;
  };
  const view = await settle(repository, () =>
    core.viewLoads(snapshot, plan, {
      start: directoryAt(dir),
      read: read === undefined ? undefined : workspace.pathOf(read),
      plugins: plugins.map(directoryAt),
      agents,
      findsFaults,
    }),
  );
  return { ...view, unchecked: disk.unreadableFiles };
}

async function openFiles(
  repository: Repository,
  { staged, since }: LoadsOptions,
): Promise<{ snapshot: Snapshot; disk: Disk; revision?: Revision }> {
  if (staged) {
    const [commit, core] = await Promise.all([openCommit(repository), import("./core.ts")]);
    return { snapshot: commit.snapshot, disk: commit.disk, revision: core.stagedRevision(commit, repository) };
  }
  const disk = new Disk(repository);
  if (since === undefined) return { snapshot: new Snapshot(await openWholeDisk(repository, disk)), disk };
  // One person's ignored files are no part of a change.
  const source = await WorkingSource.open(repository, disk, { names: [], near: AGENT_PATH });
  return {
    snapshot: new Snapshot(source),
    disk,
    revision: await (await import("./core.ts")).revisionSince(source, since),
  };
}
