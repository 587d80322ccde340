import { lineEndOf, startOf } from "../../formats/text.ts";
import type { BrokenImport } from "../../loading/broken-imports.ts";
import { isMissed, type Missed, missedAgentsMds, startedIn } from "../../loading/missed-agents-md.ts";
import { AGENTS_MD } from "../../loading/names.ts";
import { directoriesHolding } from "../../loading/walk.ts";
import type { AgentModel, Project } from "../../model/project.ts";
import type { Fix, Report } from "../../model/report.ts";
import { edit, safe } from "../../repairs/fixes.ts";
import { insertAtTop } from "../../repairs/top-line.ts";
import { childOf, parentOf, ROOT } from "../../snapshot/paths.ts";
import type { Snapshot } from "../../snapshot/snapshot.ts";
import { failedImports } from "./failed-imports.ts";
import { GEMINI_MD, SETTINGS_FILE, settingsAt } from "./settings.ts";

const IMPORT = `@./${AGENTS_MD}`;

export interface Untold extends Missed {
  /** An import that was meant to bring it. */
  readonly attempt?: BrokenImport;
}

/** On the way to a start directory, and wherever a GEMINI.md stands beside one. */
export function untoldFiles(project: Project, gemini: AgentModel): Untold[] {
  const { snapshot, startDirs } = project;
  const onTheWay = [...missedAgentsMds(project, gemini)];
  const beside = (startDirs.includes(ROOT) ? directoriesHolding(snapshot, [GEMINI_MD]) : [])
    .filter((directory) => snapshot.entry(childOf(directory, GEMINI_MD)))
    .map((directory) => ({ path: childOf(directory, AGENTS_MD), start: ROOT }))
    .filter((missed) => !onTheWay.some(({ path }) => path === missed.path) && isMissed(project, gemini, missed));
  return [...onTheWay, ...beside]
    .filter((missed) => !hasOtherCause(snapshot, missed))
    .map((missed) => {
      const real = snapshot.resolve(missed.path).path;
      return { ...missed, attempt: failedImports(project).broken.find(({ meant }) => meant === real) };
    });
}

/** A misspelt setting and a broken symlink have rules of their own; of what we cannot see, we say nothing. */
function hasOtherCause(snapshot: Snapshot, { path, start }: Missed): boolean {
  const { state, ignored } = settingsAt(snapshot, start);
  if (state !== "fine" || ignored.some(({ names }) => names.includes(AGENTS_MD))) return true;
  const own = childOf(parentOf(path), GEMINI_MD);
  return snapshot.entry(own) !== undefined && !snapshot.read(own);
}

export function reportOf(snapshot: Snapshot, { path, start, attempt }: Untold): Report {
  const lead = `Gemini CLI${startedIn(start)} never reads ${path}`;
  const subject = `gemini:${path}`;
  if (attempt) {
    const { importer, mention, why, help, fix } = attempt;
    const span = { start: mention.start, end: mention.end };
    return { path: importer.path, span, subject, message: `${lead}: ${why}`, help, related: [{ path }], fix };
  }
  const own = childOf(parentOf(path), GEMINI_MD);
  const exists = snapshot.entry(own) !== undefined;
  const leadsTo = snapshot.resolve(own).path;
  return {
    path: exists ? own : path,
    subject,
    message: `${lead}: ${exists ? "this file does not import it" : `it looks only for ${GEMINI_MD}`}`,
    help: exists
      ? `${leadsTo === own ? "Add" : `It leads to ${leadsTo}. There, add`} ${IMPORT} on a line of its own, outside any backticks.`
      : `Create ${own} with the line ${IMPORT}.`,
    related: [{ path: exists ? path : own }, { path: childOf(start, SETTINGS_FILE) }],
    fix: exists ? addImport(snapshot, own) : create(snapshot, own),
  };
}

function addImport(snapshot: Snapshot, path: string): Fix | undefined {
  const content = snapshot.entry(path)?.kind === "file" ? snapshot.read(path)?.content : undefined;
  if (!content?.isText || content.isTooLarge) return undefined;
  const line = insertAtTop(content.text, IMPORT);
  const followsBom = line.start === 1 && startOf(content.text) === 1;
  return safe(
    `added ${IMPORT}`,
    edit(path, followsBom ? { ...line, text: lineEndOf(content.text) + line.text } : line),
  );
}

function create(snapshot: Snapshot, path: string): Fix | undefined {
  if (snapshot.isIgnored(path)) return undefined;
  return safe(`created ${path}`, { kind: "create", path, text: `# Gemini CLI\n\n${IMPORT}\n` });
}
