import { isMissed, missedOnTheWay, standsIn } from "../../loading/guides/missed.ts";
import type { FoundLoss } from "../../model/losses/index.ts";
import type { Project } from "../../model/project.ts";
import { nameOf } from "../../snapshot/paths.ts";
import { contextOf, OWN_NAMES } from "./context.ts";
import { descriptor } from "./descriptor.ts";

export function* agentsMdLosses(project: Project): Generator<FoundLoss<"agents-md-unread">> {
  const { snapshot } = project;
  const reported = new Set<string>();
  for (const { guide, start } of missedOnTheWay(project, (miss) => isMissed(project, descriptor.id, miss))) {
    const [winner] = contextOf(snapshot, { start }).atStart;
    // An override with text is deliberate, and a file that is blocked or cut has its own rule.
    if (!winner || !OWN_NAMES.includes(nameOf(winner.name)) || reported.has(winner.name)) continue;
    const hidden = snapshot.read(guide);
    if (!hidden || standsIn(project, winner.file, hidden) || project.isPayload(winner.name)) continue;
    reported.add(winner.name);
    yield { at: { path: winner.name }, data: { why: "outranked", guide, start } };
  }
}
