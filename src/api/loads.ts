import type { LoadsResult } from "../engine/loads.ts";
import { LintInstructionsError } from "../errors.ts";
import { Disk } from "../git/disk.ts";
import { settle } from "../run/settle.ts";
import { openWholeDisk } from "../run/working-tree.ts";
import { Snapshot } from "../snapshot/snapshot.ts";
import type { LoadsOptions } from "./options.ts";
import { openWorkspace } from "./workspace.ts";

export async function findLoads(options: LoadsOptions): Promise<LoadsResult> {
  const { dir = ".", read, agents } = options;
  const workspace = await openWorkspace(options, dir);
  const { repository } = workspace;
  const [source, config, core] = await Promise.all([
    openWholeDisk(repository, new Disk(repository)),
    workspace.findConfig(),
    import("./core.ts"),
  ]);
  const plan = await core.planFor(config);
  const snapshot = new Snapshot(source);
  return settle(repository, () => {
    const start = snapshot.resolve(workspace.pathOf(dir));
    if (start.kind !== "directory") throw new LintInstructionsError(`There is no directory ${dir}.`);
    return core.describeLoads(
      snapshot,
      plan,
      { start: start.path, read: read === undefined ? undefined : workspace.pathOf(read) },
      agents,
    );
  });
}
