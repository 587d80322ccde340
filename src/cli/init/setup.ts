// What every step of init works with.
import { Buffer } from "node:buffer";
import { Disk } from "../../git/disk.ts";
import type { Repository } from "../../git/repository.ts";
import { withScratch } from "../../git/scratch.ts";
import { writeWorkingTree } from "../../git/write-working.ts";
import { plain } from "../../messages/display/plain-text.ts";
import type { INIT } from "../../messages/init.ts";
import { Content } from "../../snapshot/content.ts";
import type { Node } from "../../snapshot/snapshot.ts";

export type Phrases = typeof INIT.english;

export interface Setup {
  readonly repository: Repository;
  readonly phrases: Phrases;
  /** The files that init itself has written. */
  readonly written: Set<string>;
}

/** Prints at once, so that a later failure does not hide the steps that were done. */
export function say(...lines: string[]): void {
  for (const line of lines) console.log(plain(line));
}

/** Writes a file the same way as `--fix` does. It fails if the file has changed since `disk` read it. */
export async function writeSafely(
  { repository, written }: Setup,
  path: string,
  data: Uint8Array | string,
  { disk = new Disk(repository), isProgram = false } = {},
): Promise<void> {
  const before = disk.node(path);
  const content = new Content(Buffer.from(data));
  if (before?.content.equals(content)) return;
  const after: Node = { kind: "file", tracked: true, executable: isProgram || before?.executable, content };
  const change = { path, from: path, before, after };
  await withScratch(repository, async (scratch) => writeWorkingTree(repository, [change], scratch));
  written.add(path);
}
