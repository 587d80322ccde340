import type { Disk } from "../../git/disk.ts";
import type { Repository } from "../../git/repository.ts";
import { withScratch } from "../../git/scratch.ts";
import { writeWorkingTree } from "../../git/write-working.ts";
import { Content } from "../../snapshot/content.ts";
import type { Node } from "../../snapshot/snapshot.ts";

/** As safely as a fix is written. It fails if the file is no longer as `disk` has read it. */
export function writeSafely(
  repository: Repository,
  disk: Disk,
  path: string,
  bytes: Uint8Array,
  isProgram = false,
): Promise<void> {
  const before = disk.node(path);
  const after: Node = {
    kind: "file",
    tracked: true,
    executable: isProgram || before?.executable,
    content: new Content(bytes),
  };
  const change = { path, from: path, before, after };
  return withScratch(repository, async (scratch) => writeWorkingTree(repository, [change], scratch));
}
