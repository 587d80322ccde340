// Why an AGENTS.md does not reach Claude Code, or reaches it only as a fallback. Each gets one cause at most.

import { indexBy, oncePer } from "../../../collections.ts";
import { areKeptApart, audienceOf, isReachedByPath, isWorthServing } from "../../../loading/audience.ts";
import { holdsMostOf, isCopyOf } from "../../../loading/guides/copy.ts";
import { defersTo, isMissed } from "../../../loading/guides/missed.ts";
import type { BrokenImport } from "../../../loading/imports/broken.ts";
import { AGENTS_MD } from "../../../loading/names.ts";
import type { OpenedFile } from "../../../loading/opened.ts";
import type { Project } from "../../../model/project.ts";
import { startsWithin } from "../../../model/views.ts";
import { childOf, isWithin, nameOf, parentOf, ROOT } from "../../../snapshot/paths.ts";
import type { Snapshot } from "../../../snapshot/snapshot.ts";
import { descriptor } from "../descriptor.ts";
import { CLAUDE_MD, claudePaths, homeOf } from "../homes.ts";
import type { Batch, Loaded } from "./batch.ts";
import { documentOf } from "./document.ts";
import { brokenImportsOf } from "./imports.ts";
import { type ClaudeSession, sessionOf } from "./session.ts";

const { id } = descriptor;

export interface AgentsFile extends OpenedFile {
  readonly home: string;
}

type Shadow = { readonly agents: AgentsFile } & (
  | { readonly cause: "claude-md" | "dot-claude"; readonly by: Loaded; readonly attempt?: BrokenImport }
  | { readonly cause: "copy" | "nested"; readonly by: Loaded }
  /** It loads from the root, but not from these start directories. */
  | {
      readonly cause: "start";
      readonly by: Loaded;
      readonly starts: readonly string[];
      readonly isImportDropped: boolean;
    }
  /** `by` is a CLAUDE.local.md, or the path of a file above the repository. */
  | { readonly cause: "local"; readonly by: Loaded | string }
  | { readonly cause: "fallback" }
);

export type Hidden = Shadow & { readonly cause: "claude-md" | "dot-claude" };

export function shadowsOf<Cause extends Shadow["cause"]>(
  project: Project,
  ...causes: Cause[]
): (Shadow & { cause: Cause })[] {
  return allShadows(project).filter((shadow): shadow is Shadow & { cause: Cause } =>
    causes.includes(shadow.cause as Cause),
  );
}

const allShadows = oncePer((project: Project): Shadow[] =>
  candidatesOf(project)
    .filter((agents) => documentOf(agents.content).hasText && !defersTo(agents, CLAUDE_MD))
    .flatMap((agents) => shadowOf(project, agents) ?? [])
    // Asked last, since it compares texts, and most files are not hidden.
    .filter(({ agents }) => isForAgents(project, agents.seenAs)),
);

/** Each AGENTS.md that is meant for agents who work here. */
export function agentsFilesOf(project: Project): AgentsFile[] {
  return candidatesOf(project).filter(({ seenAs }) => isForAgents(project, seenAs));
}

function isForAgents(project: Project, path: string): boolean {
  return audienceOf(project, path) === "agent";
}

/** Each AGENTS.md once: a symlink to another is that other. Test data is left out, as it may be thousands of files. */
const candidatesOf = oncePer((project: Project): AgentsFile[] => {
  const { snapshot } = project;
  const isCandidate = (path: string): boolean =>
    nameOf(path) === AGENTS_MD && (!project.isPayload(path) || isForAgents(project, path));
  const paths = new Set(claudePaths(snapshot).filter(isCandidate));
  return [...paths].flatMap((seenAs) => {
    const file = snapshot.read(seenAs);
    const isLinkToGuide = file && file.path !== seenAs && paths.has(file.path) && isForAgents(project, file.path);
    const isAlias = isLinkToGuide && isWithin(homeOf(seenAs), homeOf(file.path));
    return file && !isAlias ? [{ ...file, seenAs, home: homeOf(seenAs) }] : [];
  });
});

function shadowOf(project: Project, agents: AgentsFile): Shadow | undefined {
  const { snapshot } = project;
  const team = sessionOf(snapshot, ROOT, false);
  if (isDeliberate(team, agents)) return undefined;
  if (!team.batchAt(agents.home).has(agents.path)) return hiddenFromAll(project, team, agents);
  return lostAtStart(project, agents) ?? hiddenLocally(snapshot, agents) ?? onlyAsFallback(project, team, agents);
}

/** Turned off in the settings, or perhaps loaded by a file that we cannot look into. */
function isDeliberate(session: ClaudeSession, { seenAs, home }: AgentsFile): boolean {
  return session.settings.excludes(seenAs) || session.batchAt(home).isUncertain;
}

function hiddenFromAll(project: Project, team: ClaudeSession, agents: AgentsFile): Shadow | undefined {
  const { snapshot } = project;
  const batch = team.batchAt(agents.home);
  const beside = batch.claudeFiles.filter(({ home }) => home === agents.home);
  const [first] = beside;
  if (!first) {
    const by = team.startup.claudeFiles[0];
    if (!by || agents.home === ROOT || !canBridge(snapshot, agents.home)) return undefined;
    const isLost = isMissed(project, id, { guide: agents.seenAs, start: ROOT });
    return isLost && !isReachedByPath(project, id, agents.seenAs) ? { cause: "nested", agents, by } : undefined;
  }
  if (audienceOf(project, first.seenAs) !== "agent") return undefined;
  // UTF-16 hides any import that the file may hold. That is the mistake to mend first.
  if (beside.some(({ content }) => content.bytes.includes(0))) return undefined;

  const copy = batch.files.find((file) => file.home === agents.home && isCopyOf(file.content, agents.content));
  if (copy) return { cause: "copy", agents, by: copy };
  if (beside.every(({ content }) => areKeptApart(project, id, agents, content))) return undefined;
  const attempts = attemptsByTarget(project).get(agents.seenAs) ?? [];
  const attempt = attempts.find(({ file }) => beside.some(({ path }) => path === file.path));
  const by = beside.find(({ path }) => path === attempt?.file.path) ?? first;
  return { cause: nameOf(parentOf(by.seenAs)) === ".claude" ? "dot-claude" : "claude-md", agents, by, attempt };
}

const attemptsByTarget = oncePer((project: Project) => indexBy(brokenImportsOf(project), ({ guess }) => guess?.meant));

function lostAtStart(project: Project, agents: AgentsFile): Shadow | undefined {
  const losing = startsWithin(project, agents.home)
    .filter((start) => start !== ROOT)
    .map((start) => sessionOf(project.snapshot, start, false))
    .filter((session) => !session.startup.has(agents.path) && !isDeliberate(session, agents));
  const startup = losing[0]?.startup;
  const droppedImport = startup?.refusals.find(
    ({ path, cause }) => path === agents.path && cause === "beyond-start",
  )?.importer;
  const by = droppedImport ?? startup?.claudeFiles.at(-1);
  return (
    by && {
      cause: "start",
      agents,
      by,
      isImportDropped: droppedImport !== undefined,
      starts: losing.map(({ start }) => start),
    }
  );
}

function hiddenLocally(snapshot: Snapshot, agents: AgentsFile): Shadow | undefined {
  const mine = sessionOf(snapshot, ROOT);
  const batch = mine.batchAt(agents.home);
  if (batch.has(agents.path) || isDeliberate(mine, agents)) return undefined;
  const localIn = ({ claudeFiles }: Batch): Loaded | undefined => claudeFiles.find(({ origin }) => origin === "local");
  const by = localIn(mine.startup) ?? mine.above[0] ?? localIn(batch);
  return by === undefined ? undefined : { cause: "local", agents, by };
}

function onlyAsFallback(project: Project, team: ClaudeSession, agents: AgentsFile): Shadow | undefined {
  const { files } = team.startup;
  // Of AGENTS.md and .claude/AGENTS.md the first speaks for both, as one CLAUDE.md mends both.
  const first = files.find(({ origin, importer }) => origin === "fallback" && !importer);
  if (first?.seenAs !== agents.seenAs || !canBridge(project.snapshot, ROOT)) return undefined;
  const isInRule = files.some(({ origin, content }) => origin === "rule" && holdsMostOf(content, agents.content));
  return !isInRule && isWorthServing(project, id) ? { cause: "fallback", agents } : undefined;
}

/** A CLAUDE.md that is gitignored or a broken symlink is there on some machines, by the team's own means. */
function canBridge(snapshot: Snapshot, home: string): boolean {
  const path = childOf(home, CLAUDE_MD);
  const entry = snapshot.entry(path);
  return entry ? snapshot.resolve(path).kind === "file" : !snapshot.isIgnored(path);
}
