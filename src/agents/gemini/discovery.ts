import { findInstructions } from "../../loading/instructions.ts";
import type { Launch } from "../../model/project.ts";
import type { Snapshot } from "../../snapshot/snapshot.ts";
import { settingsAt } from "./settings.ts";

/** The files that Gemini finds by name. Of several links to one file it keeps the first, from the root down. */
export function discover(snapshot: Snapshot, launch: Launch): { atStart: string[]; later: string[] } {
  const { names, state } = settingsAt(snapshot, launch.start);
  if (state === "broken") return { atStart: [], later: [] };
  const found = findInstructions(snapshot, launch, [{ names, from: "git-root", order: "by-path", later: true }]);
  const pathsThatAre = (wanted: string): string[] =>
    found.filter(({ status }) => status === wanted).map(({ path }) => path);
  return { atStart: pathsThatAre("loaded"), later: pathsThatAre("later") };
}
