// References that led somewhere once and no longer do, and links to nothing.
import { isProse } from "../../loading/names.ts";
import { importsIn } from "../../model/imports.ts";
import type { Project } from "../../model/project.ts";
import { splitCode } from "./code.ts";
import { deadLink } from "./dead-links.ts";
import { lostPath } from "./lost-paths.ts";
import { lostTask } from "./lost-tasks.ts";
import { type Past, pastsOf } from "./past.ts";
import { linksIn } from "./paths.ts";
import { type Holder, holderOf } from "./places.ts";
import { type Reference, referencesIn } from "./references.ts";
import type { Staleness, StaleReference } from "./staleness.ts";

const RUNNER = /\b(?:p?npm|yarn|bun|make|just)\s/;
/** With more, parsing a file is quicker than searching it for each. */
const MAX_NAMES_TO_SEARCH = 500;

export function* staleReferencesOf(project: Project): Generator<StaleReference> {
  const allPasts = pastsOf(project);
  // Code or data that happens to be imported gives no directions.
  const files = project.files.filter((file) => file.kind !== "instructions" || isProse(file));
  for (const holder of files.map((file) => holderOf(project, file))) {
    const pasts = allPasts.filter((past) => mayConcern(past, holder));
    // Most files end here, with no Markdown parsed.
    if (!pasts.length && !linksIn(holder.content.text).some((link) => deadLink(holder, link))) continue;
    for (const reference of pasts.length ? referencesIn(holder.content) : linksIn(splitCode(holder.content).prose)) {
      const staleness = stalenessOf(reference, holder, pasts);
      if (!staleness || isImport(project, holder, reference)) continue;
      yield { path: holder.path, span: reference.span, written: reference.written, ...staleness };
    }
  }
}

/** An import has a rule of its own. */
function isImport(project: Project, { path }: Holder, { kind, span }: Reference): boolean {
  if (kind !== "mention") return false;
  return importsIn(project).some((found) => found.file.path === path && found.span.start + 1 === span.start);
}

function mayConcern({ timeline }: Past, { path, content: { text } }: Holder): boolean {
  if (timeline.mayHaveMoved(path) || (timeline.touchesManifest && RUNNER.test(text))) return true;
  const { goneNames } = timeline;
  if (goneNames.size > MAX_NAMES_TO_SEARCH) return true;
  return [...goneNames].some((name) => text.includes(name) || text.includes(encodeURI(name)));
}

function stalenessOf(reference: Reference, holder: Holder, pasts: readonly Past[]): Staleness | undefined {
  for (const past of pasts) {
    const staleness =
      reference.kind === "command" ? lostTask(holder, reference, past) : lostPath(holder, reference, past);
    if (staleness) return staleness;
  }
  return reference.kind === "command" ? undefined : deadLink(holder, reference);
}
