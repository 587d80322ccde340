import { Content, MAX_FILE_BYTES } from "../snapshot/content.ts";
import type { Repository } from "./repository.ts";

const linesOf = (ids: readonly string[]): string => `${ids.join("\n")}\n`;

/** A blob that is missing is left out. Sizes are asked first, so that a huge one never enters memory. */
export async function readBlobs(repository: Repository, ids: readonly string[]): Promise<Map<string, Content>> {
  const blobs = new Map<string, Content>();
  if (!ids.length) return blobs;
  const small = [];
  for (const line of (await repository.ask(["cat-file", "--batch-check", "--buffer"], { input: linesOf(ids) })).split(
    "\n",
  )) {
    const [id = "", type, size] = line.split(" ");
    if (type === "blob" && Number(size) > MAX_FILE_BYTES) blobs.set(id, Content.oversized(Number(size)));
    else if (type === "blob") small.push(id);
  }
  if (!small.length) return blobs;

  const output = await repository.git(["cat-file", "--batch", "--buffer"], { input: linesOf(small) });
  for (let at = 0; at < output.length; ) {
    const start = output.indexOf("\n", at) + 1;
    const [id = "", , size] = output.toString("latin1", at, start - 1).split(" ");
    blobs.set(id, new Content(output.subarray(start, start + Number(size))));
    at = start + Number(size) + 1;
  }
  return blobs;
}

/** Those of `ids` that are here, found without asking a partial clone's remote. */
export async function presentObjects(repository: Repository, ids: readonly string[]): Promise<string[]> {
  const args = ["rev-list", "--objects", "--no-object-names", "--missing=allow-any", "--ignore-missing", "--stdin"];
  return (await repository.ask(args, { input: linesOf(ids) })).split("\n").filter(Boolean);
}
