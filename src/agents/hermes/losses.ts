import { locator } from "../../formats/text.ts";
import { isOrdinaryPage } from "../../loading/walk.ts";
import { excerpt, listOf } from "../../messages/wording.ts";
import type { Project } from "../../model/project.ts";
import type { Report } from "../../model/report.ts";
import { inspectedStarts } from "../../model/views.ts";
import { contextOf, type Picked } from "./context.ts";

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
