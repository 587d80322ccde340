// The AGENTS.md files that Claude Code misses, as losses, each with the fix that would bring it.

import { groupBy, indexBy } from "../../../collections.ts";
import { edit, proved, unsafe } from "../../../edits/fixes.ts";
import { insertAtTop } from "../../../edits/top-line.ts";
import { mayBePublished } from "../../../loading/audience.ts";
import { generatorIn } from "../../../loading/generated.ts";
import { bridgeText, copyLoss, importProof, newBridge, newLink, overlaps } from "../../../loading/guides/bridges.ts";
import { AGENTS_MD } from "../../../loading/names.ts";
import type { HidingFile, NewLink } from "../../../model/losses/agents-md.ts";
import type { FoundLoss } from "../../../model/losses/index.ts";
import type { Loader, Project } from "../../../model/project.ts";
import type { Fix, Location } from "../../../model/report.ts";
import { reachedPaths } from "../../../model/views.ts";
import type { Change } from "../../../snapshot/change.ts";
import { childOf, parentOf, ROOT, relativePath } from "../../../snapshot/paths.ts";
import type { TextFile } from "../../../snapshot/snapshot.ts";
import { startOf } from "../../../text/text.ts";
import { BRIDGE, descriptor } from "../descriptor.ts";
import { CLAUDE_MD, DOT_CLAUDE_MD } from "../homes.ts";
import { documentOf } from "./document.ts";
import { spellImport } from "./import-syntax.ts";
import { nearMissOf } from "./near-miss.ts";
import { sessionOf } from "./session.ts";
import { type AgentsFile, agentsFilesOf, type Hidden, shadowsOf } from "./shadowing.ts";

const { id } = descriptor;

export const agentsMdLosses: Loader["losses"] = {
  "agents-md-hidden": (project) => shadowsOf(project, "claude-md").map((hidden) => hiddenLoss(project, hidden)),
  "agents-md-hidden-from-folder": (project) =>
    shadowsOf(project, "dot-claude").map((hidden) => hiddenLoss(project, hidden)),
  "agents-md-lost-at-start": startLosses,
  "agents-md-hidden-locally": localLosses,
  "agents-md-nested": nestedLosses,
  "agents-md-fallback": fallbackLosses,
  "agents-md-copy": (project) =>
    shadowsOf(project, "copy").flatMap(({ agents, by }) => copyLoss(project, by, agents, importLine(by.path, agents))),
};

function hiddenLoss(project: Project, hidden: Hidden): { at: Location; data: HidingFile; fix?: Fix } {
  const { agents, by } = hidden;
  const guide = agents.seenAs;
  const line = importLine(by.seenAs, agents);
  if (by.path !== by.seenAs) return { at: { path: by.seenAs }, data: { guide, line, leadsTo: by.path } };
  const { span, correction, ...why } = nearMissOf(hidden, line);
  const proof = wouldRepeat(project, by.path) ? undefined : importProof(project, id, agents);
  return {
    at: { path: by.path, span },
    data: { guide, line, ...why, isCorrection: correction !== undefined, overlaps: overlaps(project, id, agents) },
    fix: proved(proof, correction ?? addImport(by, line)),
  };
}

/** Copilot normally loads a file once, however many links lead to it. Once it holds an import, it loads once per folder. */
function wouldRepeat(project: Project, path: string): boolean {
  return project.agents.some((agent) => {
    const item = agent.mayRepeat && reachedPaths(project, agent.id, ROOT).get(path);
    return item && !item.isRepeated && parentOf(item.via ?? path) !== parentOf(path);
  });
}

function* startLosses(project: Project): Generator<FoundLoss<"agents-md-lost-at-start">> {
  for (const { agents, by, starts, isImportDropped } of shadowsOf(project, "start")) {
    const endsFallback = agents.home === ROOT && !isImportDropped;
    const bridges = endsFallback ? bridgesForFallbacks(project).filter(({ path }) => path !== CLAUDE_MD) : [];
    const link = linkTo(project, agents);
    yield {
      at: { path: by.seenAs },
      data: { guide: agents.seenAs, starts, isImportDropped, link: link && { path: link.path, target: link.target } },
      fix: link && unsafe(link, ...bridges),
    };
  }
}

function* localLosses(project: Project): Generator<FoundLoss<"agents-md-hidden-locally">> {
  for (const shadows of groupBy(shadowsOf(project, "local"), ({ by }) => by)) {
    const [{ by }] = shadows;
    const hidden = shadows.map(({ agents }) => agents);
    const guides = hidden.map(({ seenAs }) => seenAs).sort((a, b) => a.length - b.length);
    if (typeof by === "string") {
      yield { at: { path: guides[0] as string }, data: { guides, above: by } };
      continue;
    }
    const line = importLine(by.path, ...hidden.filter(({ home }) => home === by.home)) || undefined;
    const fix = line && by.path === by.seenAs ? unsafe(addImport(by, line)) : undefined;
    yield { at: { path: by.seenAs }, data: { guides, line }, fix };
  }
}

/** A team that gives Claude Code the root's AGENTS.md has asked for the packages' too. */
function* nestedLosses(project: Project): Generator<FoundLoss<"agents-md-nested">> {
  const { snapshot } = project;
  for (const { agents, by } of shadowsOf(project, "nested")) {
    const root = snapshot.read(AGENTS_MD);
    const isRootBridged = root !== undefined && reachedPaths(project, id, ROOT).has(root.path);
    const bridge = childOf(agents.home, CLAUDE_MD);
    const isAmongPages = mayBePublished(snapshot, bridge);
    const proof = isRootBridged && !isAmongPages ? importProof(project, id, agents) : undefined;
    yield {
      at: { path: agents.seenAs },
      data: { by: by.seenAs, bridge, line: importLine(bridge, agents), isAmongPages },
      fix: proved(proof, bridgeIn(project, agents.home, [agents])),
    };
  }
}

/**
 * The fix is safe only if it adds a single file, and not in a workspace, where a start in a package would drop the import.
 */
function* fallbackLosses(project: Project): Generator<FoundLoss<"agents-md-fallback">> {
  for (const { agents } of shadowsOf(project, "fallback")) {
    const linked = linksInsteadOfImports(project);
    if (linked) {
      const data = { bridge: CLAUDE_MD, costsPackages: false, isGenerated: false, spared: linked.spared };
      yield { at: { path: agents.seenAs }, data, fix: unsafe(...linked.links) };
      continue;
    }
    const link = project.startDirs.some((start) => start !== ROOT) ? linkTo(project, agents) : undefined;
    const changes = [...bridgesForFallbacks(project), ...(link ? [link] : [])];
    const costsPackages = !link && project.packageDirs.length > 0;
    const isGenerated = generatorIn(project.snapshot) !== undefined;
    const proof = changes.length === 1 && !costsPackages ? importProof(project, id, agents) : undefined;
    yield {
      at: { path: agents.seenAs },
      data: { bridge: CLAUDE_MD, costsPackages, isGenerated },
      fix: isGenerated ? undefined : proved(proof, ...changes),
    };
  }
}

/** Copilot would follow the imports, and get each guide twice. A team that names it is offered symlinks, where they do. */
function linksInsteadOfImports(project: Project): { links: NewLink[]; spared: string[] } | undefined {
  const { snapshot } = project;
  const spared = project.agents.filter((agent) => agent.mayRepeat && project.isNamed(agent.id)).map(({ name }) => name);
  if (!spared.length || generatorIn(snapshot)) return undefined;
  const bridges = bridgesForFallbacks(project);
  const guideBeside = (path: string): string => childOf(parentOf(path), AGENTS_MD);
  const canBeLink = (bridge: Change): boolean =>
    bridge.kind === "create" && bridge.text === bridgeText(BRIDGE) && !snapshot.writeBlocker(bridge.path, "link");
  if (!bridges.length || !bridges.every(canBeLink)) return undefined;
  return { links: bridges.map(({ path }) => newLink(path, guideBeside(path))), spared };
}

function importLine(importer: string, ...files: AgentsFile[]): string {
  return files.map(({ seenAs }) => spellImport(relativePath(parentOf(importer), seenAs))).join(" ");
}

function addImport({ path, content }: TextFile, line: string): Change {
  const { text } = content;
  const { bodyStart } = documentOf(content);
  const afterBlock = bodyStart > startOf(text) ? text.indexOf("\n", bodyStart) + 1 || text.length : bodyStart;
  return edit(path, insertAtTop(text, line, afterBlock));
}

/** A CLAUDE.md in `home` that imports `files`. One that is there, but empty, is filled. */
function bridgeIn({ snapshot }: Project, home: string, files: readonly AgentsFile[]): Change {
  const path = childOf(home, CLAUDE_MD);
  const existing = snapshot.read(path);
  const line = importLine(path, ...files);
  return existing ? addImport({ ...existing, path }, line) : newBridge(BRIDGE, home, line);
}

/** A CLAUDE file at the root turns the fallback off, so every AGENTS.md that relies on it needs a bridge. */
function bridgesForFallbacks(project: Project): Change[] {
  const team = sessionOf(project.snapshot, ROOT, false);
  const fallbacks = agentsFilesOf(project).filter((agents) => {
    const file = team.batchAt(agents.home).files.find(({ path }) => path === agents.path);
    return file?.origin === "fallback" && !file.importer;
  });
  return [...indexBy(fallbacks, ({ home }) => home)]
    .filter(([home]) => !project.snapshot.isIgnored(childOf(home, CLAUDE_MD)))
    .map(([home, files]) => bridgeIn(project, home, files));
}

/** Unlike an import, a symlink loads from every start directory, and it loads the file only once. */
function linkTo({ snapshot }: Project, { home, seenAs }: AgentsFile): NewLink | undefined {
  const path = [DOT_CLAUDE_MD, CLAUDE_MD].map((name) => childOf(home, name)).find((free) => !snapshot.entry(free));
  return path === undefined ? undefined : newLink(path, seenAs);
}
