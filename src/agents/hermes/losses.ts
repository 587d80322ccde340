import { lineAt, locator } from "../../formats/text.ts";
import { missedAgentsMds, standsIn, startedIn } from "../../loading/missed-agents-md.ts";
import { isOrdinaryPage } from "../../loading/walk.ts";
import { excerpt, listOf, numberOf } from "../../messages/wording.ts";
import type { AgentModel, Project } from "../../model/project.ts";
import type { Report } from "../../model/report.ts";
import { inspectedStarts } from "../../model/views.ts";
import { childOf, nameOf, parentOf } from "../../snapshot/paths.ts";
import { type Cut, cutsOf, LATER_CAP, START_CAP } from "./cap.ts";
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

/** Files that are too long alone, and else one report for a chain that is too long together. */
export function* sizeLosses(project: Project): Generator<Report> {
  const reports = new Map<string, Report>();
  const note = (cut: Cut, cap: number, chain: readonly Picked[]): void => {
    const { name, file } = cut.pick;
    if (!reports.has(file.path) && !project.isPayload(name)) reports.set(file.path, sizeReport(cut, cap, chain));
  };
  for (const start of inspectedStarts(project)) {
    const { atStart, later } = contextOf(project.snapshot, { start });
    const cuts = cutsOf(atStart, START_CAP, true);
    const alone = cuts.filter(({ isAlone }) => isAlone);
    for (const cut of alone.length ? alone : cuts.slice(0, 1)) note(cut, START_CAP, atStart);
    for (const cut of later.filter(isMeantForAgents).flatMap((pick) => cutsOf([pick], LATER_CAP, false)))
      note(cut, LATER_CAP, []);
  }
  yield* reports.values();
}

function isMeantForAgents({ name }: Picked): boolean {
  return !isOrdinaryPage(name);
}

function sizeReport({ pick, lost, isAlone }: Cut, cap: number, chain: readonly Picked[]): Report {
  const { path, content } = pick.file;
  const others = isAlone ? [] : chain.filter((other) => other !== pick).map(({ file }) => file.path);
  const positionOf = locator(content.text);
  const [first, last] = [positionOf(lost.start).line, positionOf(lost.end).line];
  const part = first < last ? `lines ${first} to ${last}` : "the middle";
  const cause = `${others.length ? `with ${listOf(others)} it passes` : "it is over"} ${numberOf(cap)} characters`;
  const { start, end } = lineAt(content.text, lost.start);
  return {
    path,
    span: { start, end },
    subject: "hermes:cap",
    message: `Hermes ${cap === START_CAP ? "may drop" : "drops"} ${part} of this file: ${cause}`,
    help:
      cap === START_CAP
        ? "Shorten it; only a model with a large window, or context_file_max_chars, allows more."
        : "Shorten it.",
    related: others.map((other) => ({ path: other })),
  };
}
