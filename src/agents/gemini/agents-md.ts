// The AGENTS.md files that Gemini CLI does not read, since no import and no setting names them.

import { oncePer } from "../../collections.ts";
import { edit, proved } from "../../edits/fixes.ts";
import { insertAtTop } from "../../edits/top-line.ts";
import { isReachedByPath, mayBePublished } from "../../loading/audience.ts";
import { generatorIn } from "../../loading/generated.ts";
import { copyLoss, explainAttempt, importProof, newBridge, overlaps } from "../../loading/guides/bridges.ts";
import { isCopyOf } from "../../loading/guides/copy.ts";
import {
  defersTo,
  type GuideFromStart,
  isMissed,
  missedOnTheWay,
  readInstead,
  unreadGuide,
} from "../../loading/guides/missed.ts";
import type { BrokenImport } from "../../loading/imports/broken.ts";
import { AGENTS_MD } from "../../loading/names.ts";
import { directoriesHolding } from "../../loading/walk.ts";
import type { FoundLoss } from "../../model/losses/index.ts";
import type { Project } from "../../model/project.ts";
import type { Change } from "../../snapshot/change.ts";
import { childOf, nameOf, parentOf, ROOT } from "../../snapshot/paths.ts";
import type { Snapshot, TextFile } from "../../snapshot/snapshot.ts";
import { lineEndOf, startOf } from "../../text/text.ts";
import { failedImports } from "./imports.ts";
import { type GeminiLike, settingsAt } from "./settings.ts";

interface UnreadGuide extends GuideFromStart {
  readonly file: TextFile;
  /** A copy that it gets instead. */
  readonly copy?: TextFile;
  /** An import that was meant to bring it. */
  readonly attempt?: BrokenImport;
}

/** The AGENTS.md files that Gemini CLI does not read: on the way to a start directory, and in the packages. */
const untoldFiles = oncePer((agent: GeminiLike) => oncePer((project: Project) => findUntold(agent, project)));

function findUntold(agent: GeminiLike, project: Project): UnreadGuide[] {
  const { id } = agent;
  const onTheWay = missedOnTheWay(project, (expected) => unreadGuide(project, id, expected) !== undefined);
  const below = packageGuides(agent, project).filter((guide) => !onTheWay.some((expected) => expected.guide === guide));
  return [...onTheWay, ...below.map((guide) => ({ guide, start: ROOT }))].flatMap((expected): UnreadGuide[] => {
    const file = unreadGuide(project, id, expected);
    if (!file || hasOtherCause(agent, project.snapshot, expected)) return [];
    const isCopy = ({ path, content }: TextFile): boolean =>
      parentOf(path) === parentOf(expected.guide) && isCopyOf(content, file.content) && !defersTo(file, nameOf(path));
    const copy = readInstead(project, id, expected).find(isCopy);
    if (copy) return [{ ...expected, file, copy }];
    if (!isMissed(project, id, expected)) return [];
    const attempt = failedImports(agent)(project).broken.find(
      ({ guess }) => guess && project.snapshot.resolve(guess.meant).path === file.path,
    );
    return [{ ...expected, file, attempt }];
  });
}

/** The packages' AGENTS.md files to check: all if the config names Gemini CLI, or else only those beside a GEMINI.md. */
function packageGuides(agent: GeminiLike, project: Project): string[] {
  const { snapshot, startDirs } = project;
  const name = project.isNamed(agent.id) ? AGENTS_MD : agent.bridge.name;
  return (startDirs.includes(ROOT) ? directoriesHolding(snapshot, [name]) : [])
    .filter((directory) => snapshot.entry(childOf(directory, name)))
    .filter((directory) => name === agent.bridge.name || !isReachedByPath(project, agent.id, childOf(directory, name)))
    .map((directory) => childOf(directory, AGENTS_MD));
}

/** A misspelt setting and a broken symlink have rules of their own; of what we cannot see, we say nothing. */
function hasOtherCause(agent: GeminiLike, snapshot: Snapshot, { guide, start }: GuideFromStart): boolean {
  const { state, ignored } = settingsAt(agent, snapshot, start);
  if (state !== "fine" || ignored.some(({ names }) => names.includes(AGENTS_MD))) return true;
  const own = childOf(parentOf(guide), agent.bridge.name);
  return snapshot.entry(own) !== undefined && !snapshot.read(own);
}

export function copyLosses(agent: GeminiLike, project: Project): FoundLoss<"agents-md-copy">[] {
  return untoldFiles(agent)(project).flatMap(({ guide, file, copy }) =>
    copy ? copyLoss(project, { ...copy, seenAs: copy.path }, { ...file, seenAs: guide }, agent.bridge.line) : [],
  );
}

export function unreadLosses(agent: GeminiLike, project: Project): FoundLoss<"agents-md-unread">[] {
  return untoldFiles(agent)(project).flatMap((untold) => (untold.copy ? [] : unreadLoss(agent, project, untold)));
}

function unreadLoss(
  agent: GeminiLike,
  project: Project,
  { guide, start, attempt, file: missed }: UnreadGuide,
): FoundLoss<"agents-md-unread"> {
  const { snapshot } = project;
  const { id } = agent;
  const { line } = agent.bridge;
  const config = childOf(start, agent.settingsFile);
  const expected = { guide, start, settings: config };
  const opened = { ...missed, seenAs: guide };
  const proof = importProof(project, id, opened, start);
  const notImported = {
    ...expected,
    why: "not-imported",
    line,
    overlaps: overlaps(project, id, opened, start),
  } as const;
  if (attempt) {
    const { span, correction, ...why } = explainAttempt(attempt);
    const data = { ...notImported, ...why, isCorrection: true };
    return { at: { path: attempt.file.path, span }, data, fix: correction && proved(proof, correction) };
  }
  const home = parentOf(guide);
  const own = childOf(home, agent.bridge.name);
  const notNamed = { ...expected, why: "not-named", key: "context.fileName", config } as const;
  // An extension ships its GEMINI.md to its users, who have no such AGENTS.md.
  if (project.isPayload(own)) {
    const text = `${JSON.stringify({ context: { fileName: [AGENTS_MD] } }, null, 2)}\n`;
    const fix = snapshot.entry(config) ? undefined : proved(proof, { kind: "create", path: config, text });
    return { at: { path: guide }, data: { ...notNamed, isNew: true }, fix };
  }
  const file = snapshot.read(own);
  if (file?.path === own) return { at: { path: own }, data: notImported, fix: proved(proof, addImport(file, line)) };
  if (file) return { at: { path: own }, data: { ...notImported, leadsTo: file.path } };
  // Not every generator writes a GEMINI.md, but the setting works with each.
  if (home === ROOT && generatorIn(snapshot)) return { at: { path: config }, data: notNamed };
  // Settings or skills alone do not ask for a new guide: they may be one person's, or be meant for a home folder.
  const isWanted = project.isNamed(id) || snapshot.read(agent.bridge.name) !== undefined;
  const isAsked = isWanted && !mayBePublished(snapshot, own);
  const fix = snapshot.isIgnored(own) ? undefined : proved(isAsked ? proof : undefined, newBridge(agent.bridge, home));
  return { at: { path: guide }, data: { ...expected, why: "no-bridge", bridge: own, line }, fix };
}

function addImport({ path, content: { text } }: TextFile, line: string): Change {
  const top = insertAtTop(text, line);
  // Gemini sees no import straight after a BOM.
  const followsBom = top.start === 1 && startOf(text) === 1;
  return edit(path, followsBom ? { ...top, text: lineEndOf(text) + top.text } : top);
}
