// The AGENTS.md files of which Gemini CLI is not told.

import { edit } from "../../edits/fixes.ts";
import { insertAtTop } from "../../edits/top-line.ts";
import { generatorIn } from "../../loading/generated.ts";
import { copyLoss, newBridge } from "../../loading/guides/bridges.ts";
import { isCopyOf, repeatsMuchOf } from "../../loading/guides/copy.ts";
import {
  defersTo,
  isAgentFolder,
  isMissed,
  type Miss,
  missedOnTheWay,
  readInstead,
  unreadGuide,
} from "../../loading/guides/missed.ts";
import { explainSlip } from "../../loading/guides/missed-import.ts";
import type { BrokenImport } from "../../loading/imports/broken.ts";
import { AGENTS_MD } from "../../loading/names.ts";
import { directoriesHolding } from "../../loading/walk.ts";
import type { Fact } from "../../model/losses/index.ts";
import type { Project } from "../../model/project.ts";
import type { Change } from "../../snapshot/change.ts";
import { oncePer } from "../../snapshot/memo.ts";
import { childOf, nameOf, parentOf, ROOT } from "../../snapshot/paths.ts";
import type { Snapshot, TextFile } from "../../snapshot/snapshot.ts";
import { lineEndOf, startOf } from "../../text/text.ts";
import { BRIDGE, descriptor } from "./descriptor.ts";
import { failedImports } from "./failed-imports.ts";
import { GEMINI_MD, SETTINGS_FILE, settingsAt } from "./settings.ts";

const { id } = descriptor;
const { line } = BRIDGE;

interface Untold extends Miss {
  readonly file: TextFile;
  /** A copy that it gets instead. */
  readonly copy?: TextFile;
  /** An import that was meant to bring it. */
  readonly attempt?: BrokenImport;
}

/** On the way to a start directory, and in the packages. */
export const untoldFiles = oncePer((project: Project): Untold[] => {
  const onTheWay = missedOnTheWay(project, (miss) => unreadGuide(project, id, miss) !== undefined);
  const below = packageGuides(project).filter((guide) => !onTheWay.some((miss) => miss.guide === guide));
  return [...onTheWay, ...below.map((guide) => ({ guide, start: ROOT }))].flatMap((miss): Untold[] => {
    const file = unreadGuide(project, id, miss);
    if (!file || hasOtherCause(project.snapshot, miss)) return [];
    const isCopy = ({ path, content }: TextFile): boolean =>
      parentOf(path) === parentOf(miss.guide) && isCopyOf(content, file.content) && !defersTo(file, nameOf(path));
    const copy = readInstead(project, id, miss).find(isCopy);
    if (copy) return [{ ...miss, file, copy }];
    if (!isMissed(project, id, miss)) return [];
    return [
      {
        ...miss,
        file,
        attempt: failedImports(project).broken.find(
          ({ guess }) => guess && project.snapshot.resolve(guess.meant).path === file.path,
        ),
      },
    ];
  });
});

/** All of them if the team has named Gemini CLI, and else those beside a GEMINI.md. */
function packageGuides(project: Project): string[] {
  const { snapshot, startDirs } = project;
  const name = project.isNamed(id) ? AGENTS_MD : GEMINI_MD;
  return (startDirs.includes(ROOT) ? directoriesHolding(snapshot, [name]) : [])
    .filter((directory) => snapshot.entry(childOf(directory, name)) && !isAgentFolder(project, directory))
    .map((directory) => childOf(directory, AGENTS_MD));
}

/** A misspelt setting and a broken symlink have rules of their own; of what we cannot see, we say nothing. */
function hasOtherCause(snapshot: Snapshot, { guide, start }: Miss): boolean {
  const { state, ignored } = settingsAt(snapshot, start);
  if (state !== "fine" || ignored.some(({ names }) => names.includes(AGENTS_MD))) return true;
  const own = childOf(parentOf(guide), GEMINI_MD);
  return snapshot.entry(own) !== undefined && !snapshot.read(own);
}

export function copyLosses(project: Project): Fact<"agents-md-copy">[] {
  return untoldFiles(project).flatMap(({ guide, file, copy }) =>
    copy ? copyLoss(project, { ...copy, seenAs: copy.path }, { ...file, seenAs: guide }, line) : [],
  );
}

export function unreadLosses(project: Project): Fact<"agents-md-unread">[] {
  return untoldFiles(project).flatMap((untold) => (untold.copy ? [] : unreadLoss(project, untold)));
}

function unreadLoss({ snapshot, isPayload }: Project, untold: Untold): Fact<"agents-md-unread"> {
  const { guide, start, attempt } = untold;
  const config = childOf(start, SETTINGS_FILE);
  const miss = { guide, start, settings: config };
  if (attempt) return attemptLoss(miss, attempt);
  const own = childOf(parentOf(guide), GEMINI_MD);
  const unnamed = { ...miss, why: "not-named", key: "context.fileName", config } as const;
  // An extension ships its GEMINI.md to its users, who have no such AGENTS.md.
  if (isPayload(own)) {
    const text = `${JSON.stringify({ context: { fileName: [AGENTS_MD] } }, null, 2)}\n`;
    const cure = snapshot.entry(config) ? undefined : ({ kind: "create", path: config, text } as const);
    return { at: { path: guide }, data: { ...unnamed, cure } };
  }
  const file = snapshot.read(own);
  // Not every generator writes a GEMINI.md, but the setting works with each.
  if (!file && own === GEMINI_MD && generatorIn(snapshot)) return { at: { path: config }, data: unnamed };
  if (!file) {
    const cure = snapshot.isIgnored(own) ? undefined : newBridge(BRIDGE, parentOf(guide));
    return { at: { path: guide }, data: { ...miss, why: "no-bridge", bridge: own, line, cure } };
  }
  const remedy =
    file.path === own
      ? { cure: addImport(file), overlaps: repeatsMuchOf(file.content, untold.file.content) }
      : { leadsTo: file.path };
  return { at: { path: own }, data: { ...miss, why: "not-imported", line, ...remedy } };
}

function attemptLoss(miss: Miss, attempt: BrokenImport): Fact<"agents-md-unread"> {
  const { span, ...slip } = explainSlip(attempt);
  return {
    at: { path: attempt.file.path, span },
    data: { ...miss, why: "not-imported", line, ...slip, isCorrection: true },
  };
}

function addImport({ path, content: { text } }: TextFile): Change {
  const top = insertAtTop(text, line);
  // Gemini sees no import straight after a BOM.
  const followsBom = top.start === 1 && startOf(text) === 1;
  return edit(path, followsBom ? { ...top, text: lineEndOf(text) + top.text } : top);
}
