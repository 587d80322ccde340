import { locator } from "../../formats/text.ts";
import { missedAgentsMds, standsIn, startedIn } from "../../loading/missed-agents-md.ts";
import { isOrdinaryPage } from "../../loading/walk.ts";
import { excerpt, listOf } from "../../messages/wording.ts";
import type { AgentModel, Project } from "../../model/project.ts";
import type { Report } from "../../model/report.ts";
import { inspectedStarts } from "../../model/views.ts";
import { childOf, nameOf, parentOf } from "../../snapshot/paths.ts";
import { contextOf, OWN_NAMES, type Picked } from "./context.ts";

export function* agentsMdLosses(project: Project, hermes: AgentModel): Generator<Report> {
  const { snapshot } = project;
  const reported = new Set<string>();
  for (const { path, start } of missedAgentsMds(project, hermes)) {
    const [winner] = contextOf(snapshot, { start }).atStart;
    // An override with text is deliberate, and a file that is blocked or cut has its own rule.
    if (!winner || !OWN_NAMES.includes(nameOf(winner.name)) || reported.has(winner.name)) continue;
    const hidden = snapshot.read(path);
    if (!hidden || standsIn(snapshot, winner.file, hidden) || project.isPayload(winner.name)) continue;
    reported.add(winner.name);
    yield {
      path: winner.name,
      subject: "hermes:hides",
      message: `Hermes${startedIn(start)} never reads ${path}: it takes this file instead`,
      help: `Move this text into ${childOf(parentOf(winner.name), "AGENTS.md")}, or rename the file if it is not for Hermes.`,
      related: [{ path }],
    };
  }
}

/** One report for a file: it is withheld until every hit is gone. */
export function* blockedTextLosses(project: Project): Generator<Report> {
  const picks = inspectedStarts(project).flatMap((start) => {
    const { atStart, later } = contextOf(project.snapshot, { start });
    return [...atStart, ...later.filter(isMeantForAgents)].filter(({ name }) => !project.isPayload(name));
  });
  for (const { file, hits } of new Map(picks.map((pick) => [pick.file.path, pick])).values()) {
    const [hit, ...others] = hits;
    if (!hit) continue;
    const { text } = file.content;
    const code = text.charCodeAt(hit.start).toString(16).toUpperCase();
    const what = hit.isInvisible
      ? `the invisible character U+${code}`
      : `"${excerpt(text.slice(hit.start, hit.end), 40)}"`;
    const positionOf = locator(text);
    const lines = [...new Set(others.map(({ start }) => String(positionOf(start).line)))];
    const more = lines.length ? ` It also objects to ${lines.length > 1 ? "lines" : "line"} ${listOf(lines)}.` : "";
    yield {
      path: file.path,
      span: { start: hit.start, end: hit.end },
      subject: "hermes:blocked",
      message: `Hermes discards this whole file: it takes ${what} for an attack`,
      help: `${hit.isInvisible ? "Remove it (joined emoji hold one)." : "Word it another way."}${more}`,
    };
  }
}

function isMeantForAgents({ name }: Picked): boolean {
  return !isOrdinaryPage(name);
}
