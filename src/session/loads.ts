import { AGENT_FILES } from "../agents/names.built.ts";
import type { Revision } from "../engine/plan.ts";
import { Disk } from "../git/disk.ts";
import { WorkingSource } from "../git/working-source.ts";
import type { LoadsView } from "../loads/view.ts";
import { TranslatableError } from "../messages/errors.ts";
import type { Snapshot } from "../snapshot/snapshot.ts";
import type { UnreadableFile } from "../snapshot/source.ts";
import type { LoadsOptions } from "./options.ts";
import type { RepositoryReader } from "./reader.ts";
import { settle } from "./run/settle.ts";
import { assertOneRevision } from "./workspace.ts";

export type CheckedView = LoadsView & {
  readonly unchecked: readonly UnreadableFile[];
  readonly skippedCode?: readonly string[];
};

export async function openLoads(
  reader: RepositoryReader,
  options: LoadsOptions,
  findsLosses: boolean,
): Promise<CheckedView> {
  const { dir = ".", read, agents, plugins = [] } = options;
  const { workspace } = reader;
  const { repository } = workspace;
  assertOneRevision(repository, options);
  const [{ snapshot, disk, revision }, configured, core] = await Promise.all([
    openFiles(reader, options),
    reader.plan({}),
    import("./core.ts"),
  ]);
  const plan = { ...configured, revision };
  const directoryAt = (given: string): string => {
    const { kind, path } = snapshot.resolve(workspace.pathOf(given));
    if (kind !== "directory") throw new TranslatableError((say) => say.noDirectory({ path: given }));
    return path;
  };
  const view = await settle(repository, () =>
    core.viewLoads(snapshot, plan, {
      start: directoryAt(dir),
      read: read === undefined ? undefined : workspace.pathOf(read),
      plugins: plugins.map(directoryAt),
      agents,
      findsLosses,
    }),
  );
  return { ...view, unchecked: disk.unreadableFiles, ...(await reader.skippedCode()) };
}

async function openFiles(
  reader: RepositoryReader,
  { staged, since }: LoadsOptions,
): Promise<{ snapshot: Snapshot; disk: Disk; revision?: Revision }> {
  const { repository } = reader.workspace;
  if (staged) {
    const [commit, core] = await Promise.all([reader.commit(), import("./core.ts")]);
    return { snapshot: commit.snapshot, disk: commit.disk, revision: core.stagedRevision(commit, repository) };
  }
  // One person's ignored files are no part of a change.
  const source = await (since === undefined
    ? reader.wholeDisk()
    : WorkingSource.open(repository, new Disk(repository), { names: [], near: AGENT_FILES }));
  return { ...(await reader.view(source, since)), disk: source.checkout.disk };
}
