import type { Buffer } from "node:buffer";
import { Content, MAX_FILE_BYTES } from "../snapshot/content.ts";
import type { Repository } from "./repository.ts";

const linesOf = (ids: readonly string[]): string => `${ids.join("\n")}\n`;

/** Up to this many bytes are read without asking for the sizes first. Nearly every batch fits, and so needs one process. */
const LARGEST_BLIND_BATCH = 32 * 1024 * 1024;

/** A blob that is missing is left out. One that is too large has only its size, and never enters memory whole. */
export async function readBlobs(repository: Repository, ids: readonly string[]): Promise<Map<string, Content>> {
  const read = (some: readonly string[], maxBytes?: number): Promise<Buffer> =>
    repository.git(["cat-file", "--batch", "--buffer"], { input: linesOf(some), maxBytes });
  if (!ids.length) return new Map();
  const all = await read(ids, LARGEST_BLIND_BATCH);
  if (all.length <= LARGEST_BLIND_BATCH) return new Map(blobsIn(all));

  const listed = await repository.ask(["cat-file", "--batch-check", "--buffer"], { input: linesOf(ids) });
  const sizes = listed.split("\n").map((line) => headerOf(line));
  const small = sizes.filter(({ size }) => size <= MAX_FILE_BYTES).map(({ id }) => id);
  const large = sizes
    .filter(({ size }) => size > MAX_FILE_BYTES)
    .map(({ id, size }) => [id, Content.oversized(size)] as const);
  return new Map([...large, ...(small.length ? blobsIn(await read(small)) : [])]);
}

/** The size of a missing object is NaN. */
function headerOf(line: string): { id: string; size: number } {
  const [id = "", , size] = line.split(" ");
  return { id, size: Number(size) };
}

function* blobsIn(output: Buffer): Generator<[string, Content]> {
  for (let at = 0; at < output.length; ) {
    const start = output.indexOf("\n", at) + 1;
    const { id, size } = headerOf(output.toString("latin1", at, start - 1));
    if (size >= 0)
      yield [id, size > MAX_FILE_BYTES ? Content.oversized(size) : new Content(output.subarray(start, start + size))];
    at = size >= 0 ? start + size + 1 : start;
  }
}

/** Those of `ids` that are here, found without asking a partial clone's remote. */
export async function presentObjects(repository: Repository, ids: readonly string[]): Promise<string[]> {
  const args = ["rev-list", "--objects", "--no-object-names", "--missing=allow-any", "--ignore-missing", "--stdin"];
  return (await repository.ask(args, { input: linesOf(ids) })).split("\n").filter(Boolean);
}
