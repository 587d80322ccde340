import { filesIn, laterDirectories, startChain } from "../../loading/walk.ts";
import type { Launch } from "../../model/project.ts";
import type { Snapshot } from "../../snapshot/snapshot.ts";
import { settingsAt } from "./settings.ts";

/** The files that Gemini finds by name. Of several links to one file it keeps the first, from the root down. */
export function discover(snapshot: Snapshot, launch: Launch): { atStart: string[]; later: string[] } {
  const { names, state } = settingsAt(snapshot, launch.start);
  if (state === "broken") return { atStart: [], later: [] };
  const seen = new Set<string>();
  const isNew = (path: string): boolean => seen.size < seen.add(snapshot.resolve(path).path).size;
  const filesOf = (directories: string[]) =>
    directories.flatMap((directory) => filesIn(snapshot, directory, names)).filter(isNew);
  return {
    atStart: filesOf(startChain(snapshot, launch.start)).sort(),
    later: filesOf(laterDirectories(snapshot, launch, names).sort()),
  };
}
