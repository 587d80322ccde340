import { isOrdinaryPage } from "../../loading/audience.ts";
import type { FoundLoss } from "../../model/losses/index.ts";
import type { Project } from "../../model/project.ts";
import { inspectedStarts } from "../../model/views.ts";
import { locator } from "../../text/text.ts";
import { contextOf } from "./context.ts";
import { COMMENT_WORDS } from "./scan.ts";

/** A lint-instructions directive with a blocked word in a rule's name, rather than in the reason that follows " -- ". */
const DIRECTIVE = new RegExp(String.raw`^<!--\s*lint-instructions-(?:(?!\s--\s)[^>])*?(${COMMENT_WORDS})`, "i");

/** One loss for each file, since Hermes withholds the file until every hit is gone. */
export function* blockedTextLosses(project: Project): Generator<FoundLoss<"blocked-text">> {
  const picks = inspectedStarts(project).flatMap((start) => {
    const { atStart, later } = contextOf(project.snapshot, { start });
    return [...atStart, ...later.filter(({ name }) => !isOrdinaryPage(name))].filter(
      ({ name }) => !project.isPayload(name),
    );
  });
  for (const { file, hits } of new Map(picks.map((pick) => [pick.file.path, pick])).values()) {
    const [hit, ...others] = hits;
    if (!hit) continue;
    const { isInvisible, ...span } = hit;
    const text = file.content.text.slice(span.start, span.end);
    const inDirective = DIRECTIVE.exec(text)?.[1];
    const visibleKind = inDirective ? "directive" : "phrase";
    const positionOf = locator(file.content.text);
    yield {
      at: { path: file.path, span },
      data: {
        text: inDirective ?? text,
        kind: isInvisible ? "invisible" : visibleKind,
        otherLines: [...new Set(others.map(({ start }) => positionOf(start).line))],
      },
    };
  }
}
