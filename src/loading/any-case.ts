import { indexBy } from "../collections.ts";
import { childOf, foldName, ROOT } from "../snapshot/paths.ts";
import type { Snapshot } from "../snapshot/snapshot.ts";

/** With more folders than this that differ only in letter case, no one file is meant. */
const MAX_SPELLINGS = 6;

/** The one file whose path differs from this one only as macOS and Windows do not notice. */
export function findInAnyCase(snapshot: Snapshot, path: string): string | undefined {
  let found = [ROOT];
  for (const wanted of path.split("/").map(foldName)) {
    found = found.flatMap((directory) => {
      const names = snapshot.memo(`folded:${directory}`, () => indexBy(snapshot.namesIn(directory), foldName));
      return (names.get(wanted) ?? []).map((name) => childOf(directory, name));
    });
    if (found.length > MAX_SPELLINGS) return undefined;
  }
  const files = found.filter((candidate) => snapshot.resolve(candidate).kind === "file");
  return files.length === 1 ? files[0] : undefined;
}
