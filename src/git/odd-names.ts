// Names that are not UTF-8, as from a Shift_JIS archive. A path holds U+FFFD where decoding lost their bytes.
import { Buffer } from "node:buffer";
import { readdirSync } from "node:fs";
import { sep } from "node:path";
import type { Repository } from "./repository.ts";

export function hasLostBytes(path: string): boolean {
  return path.includes("\uFFFD");
}

/** Where a path is on disk. Lost bytes are found again in the folder's listing. */
export function locateExactly(repository: Repository, path: string): string | Buffer {
  if (!hasLostBytes(path)) return repository.directory + sep + path;
  let place = Buffer.from(repository.directory);
  for (const name of path.split("/")) {
    const listed = hasLostBytes(name) ? readdirSync(place, "buffer").find((own) => own.toString() === name) : undefined;
    place = Buffer.concat([place, Buffer.from(sep), listed ?? Buffer.from(name)]);
  }
  return place;
}
