import { isOrdinaryPage } from "../../loading/audience.ts";
import type { FoundLoss } from "../../model/losses/index.ts";
import type { Project } from "../../model/project.ts";
import { inspectedStarts } from "../../model/views.ts";
import { lineSpanAt, locator } from "../../text/text.ts";
import { type Cut, cutsOf, LATER_CAP, START_CAP } from "./cap.ts";
import { contextOf, type PickedFile } from "./context.ts";

/** Files that are too long alone, and else one loss for a chain that is too long together. */
export function middleCuts(project: Project): Iterable<FoundLoss<"middle-cut">> {
  const byPath = new Map<string, FoundLoss<"middle-cut">>();
  const note = (cut: Cut, cap: number, chain: readonly PickedFile[]): void => {
    const { name, file } = cut.pick;
    if (!byPath.has(file.path) && !project.isPayload(name)) byPath.set(file.path, lossOfCut(cut, cap, chain));
  };
  for (const start of inspectedStarts(project)) {
    const { atStart, later } = contextOf(project.snapshot, { start });
    const cuts = cutsOf(atStart, START_CAP, true);
    const alone = cuts.filter(({ isAlone }) => isAlone);
    for (const cut of alone.length ? alone : cuts.slice(0, 1)) note(cut, START_CAP, atStart);
    const meant = later.filter(({ name }) => !isOrdinaryPage(name));
    for (const cut of meant.flatMap((pick) => cutsOf([pick], LATER_CAP, false))) note(cut, LATER_CAP, []);
  }
  return byPath.values();
}

function lossOfCut({ pick, lost, isAlone }: Cut, limit: number, chain: readonly PickedFile[]): FoundLoss<"middle-cut"> {
  const { path, content } = pick.file;
  const positionOf = locator(content.text);
  return {
    at: { path, span: lineSpanAt(content.text, lost.start) },
    data: {
      limit,
      firstLine: positionOf(lost.start).line,
      lastLine: positionOf(lost.end).line,
      others: isAlone ? [] : chain.filter((other) => other !== pick).map(({ file }) => file.path),
      setting: limit === START_CAP ? "context_file_max_chars" : undefined,
    },
  };
}
