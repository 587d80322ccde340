import { AGENT_FILES, PERSONAL_FILES } from "../../agents/names.built.ts";
import type { Disk } from "../../git/disk.ts";
import type { Repository } from "../../git/repository.ts";
import { WorkingSource } from "../../git/working-source.ts";

/** What is linted: tracked files, untracked ones that are not ignored, and ignored personal files. */
export function openWorkingTree(repository: Repository, disk: Disk): Promise<WorkingSource> {
  return WorkingSource.open(repository, disk, { names: PERSONAL_FILES, near: AGENT_FILES });
}

/** What the agents see: they care nothing for .gitignore. */
export function openWholeDisk(repository: Repository, disk: Disk): Promise<WorkingSource> {
  const patterns = AGENT_FILES.flatMap((name) =>
    name.endsWith("/") ? [`**/${name}`, `**/${name}**`] : [`**/${name}`],
  );
  return WorkingSource.open(repository, disk, { names: [], near: AGENT_FILES, patterns });
}
