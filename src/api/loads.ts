import type { LoadsResult } from "../engine/loads.ts";
import { LintInstructionsError } from "../errors.ts";
import { Disk } from "../git/disk.ts";
import { settle } from "../run/settle.ts";
import { openWholeDisk } from "../run/working-tree.ts";
import { Snapshot } from "../snapshot/snapshot.ts";
import type { LoadsOptions } from "./options.ts";
import { openWorkspace } from "./workspace.ts";

export async function findLoads(options: LoadsOptions): Promise<LoadsResult> {
  const { dir = ".", read, agents, plugins = [] } = options;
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
    const directoryAt = (given: string): string => {
      const { kind, path } = snapshot.resolve(workspace.pathOf(given));
      if (kind !== "directory") throw new LintInstructionsError(`There is no directory ${given}.`);
      return path;
    };
    const launch = {
      start: directoryAt(dir),
      read: read === undefined ? undefined : workspace.pathOf(read),
      plugins: plugins.map(directoryAt),
    };
    return core.describeLoads(snapshot, plan, launch, agents);
  });
}
