// Makes one agent's guide the AGENTS.md of all, and bridges to it those that need a bridge.

import { edit, replace, unsafe } from "../../edits/fixes.ts";
import { agentPathsOf } from "../../loading/agent-paths.ts";
import { generatorIn } from "../../loading/generated.ts";
import { bridgeText, newBridge, newLink } from "../../loading/guides/bridges.ts";
import { isCopyOf, linesMissingFrom } from "../../loading/guides/copy.ts";
import { AGENTS_MD } from "../../loading/names.ts";
import type { AgentId, Bridge } from "../../model/descriptor.ts";
import type { Item } from "../../model/item.ts";
import type { FoundLoss } from "../../model/losses/index.ts";
import type { DifferingGuide } from "../../model/losses/sharing.ts";
import type { Project } from "../../model/project.ts";
import { arrivesTwice } from "../../model/tokens.ts";
import type { Change } from "../../snapshot/change.ts";
import { childOf, isWithin, joinPath, parentOf, relativePath } from "../../snapshot/paths.ts";
import type { TextFile } from "../../snapshot/snapshot.ts";
import { lineEndOf } from "../../text/text.ts";
import { moveFile } from "../references/move-file.ts";
import { type Guide, guideHomes, type Unshared, unsharedGuides } from "./guides.ts";

export function* unsharedLosses(project: Project, id: AgentId): Generator<FoundLoss<"guide-not-shared">> {
  for (const unshared of unsharedGuides(project)) {
    const { home, source, others, leftOut } = unshared;
    const agent = leftOut.find((candidate) => candidate.id === id);
    if (!agent) continue;
    const isGenerated = generatorIn(project.snapshot) !== undefined;
    const rival = isGenerated ? undefined : rivalIn(project, unshared);
    const { changes, ...rest }: Conversion = isGenerated || rival ? {} : bestConversion(project, unshared);
    yield {
      at: { path: source.seenAs },
      fix: changes && unsafe(...changes),
      data: {
        shared: childOf(home, AGENTS_MD),
        hasCopy: others.some((other) => other.readers.includes(agent) && hasSameText(other, source)),
        guides: [source, ...others].map(({ seenAs }) => seenAs),
        rival,
        isGenerated,
        ...rest,
      },
    };
  }
}

function hasSameText(a: TextFile, b: TextFile): boolean {
  const [first, second] = [a, b].map(({ content }) => content.text.trim().replaceAll("\r\n", "\n"));
  return first === second;
}

/** A copy that has drifted, the same agent's second guide, or all that some agent is told. Other notes are no rival. */
function rivalIn(project: Project, { home, source, others }: Unshared): DifferingGuide | undefined {
  const bridge = bridgeAt(project, home, source.seenAs);
  const competes = ({ seenAs, content, readers }: Guide): boolean =>
    isCopyOf(content, source.content) ||
    (bridge !== undefined && bridge === bridgeAt(project, home, seenAs)) ||
    readers.some((reader) => !source.readers.includes(reader));
  const rival = others.find((other) => !hasSameText(other, source) && competes(other));
  const only = (file: TextFile, other: TextFile): number[] =>
    linesMissingFrom(other.content, file.content).map(({ number }) => number);
  return rival && { path: rival.seenAs, onlyHere: only(source, rival), onlyThere: only(rival, source) };
}

type Conversion = Pick<FoundLoss<"guide-not-shared">["data"], "barredLink" | "spare" | "twice"> & {
  readonly changes?: Change[];
};

/**
 * What a bridge that has a second name is: an import under its usual name, a symlink under that name, or an import
 * under the second. Copilot follows the first, and so gets the text twice. It takes a linked file once, and reads
 * the last only if it opens a file beside it.
 */
type Layout = "import" | "link" | "second-name";

/** An import is preferred, since every checkout can hold one, and the agent's own notes can stand beside it. */
function bestConversion(project: Project, unshared: Unshared): Conversion {
  const usual = conversionOf(project, unshared, "import");
  const agents = project.agents.filter(({ id, mayRepeat }) => mayRepeat && project.isSurelyInUse(id));
  if (!agents.length) return usual;
  const { home } = unshared;
  const gettingTwice = ({ changes = [] }: Conversion): string[] => {
    const after = project.with(changes);
    const path = after.snapshot.resolve(childOf(home, AGENTS_MD)).path;
    const items = (id: AgentId): readonly Item[] => after.inventory(id, home).arrivals("instructions");
    return agents
      .filter(({ id }) => items(id).some((item) => item.path === path && arrivesTwice(item)))
      .map(({ name }) => name);
  };
  const hit = gettingTwice(usual);
  if (!hit.length) return usual;
  const better = (["link", "second-name"] as const)
    .map((layout) => conversionOf(project, unshared, layout))
    .find((conversion) => !gettingTwice(conversion).length);
  return { ...(better ?? usual), twice: { agents: hit, isAvoided: better !== undefined } };
}

function conversionOf(project: Project, { home, source, others }: Unshared, layout: Layout): Conversion {
  const { snapshot } = project;
  const shared = childOf(home, AGENTS_MD);
  const isLinked = source.path !== source.seenAs;
  const staysFile = project.knownAgents.some(({ realFiles }) => realFiles?.includes(source.path));
  const changes = isLinked || staysFile ? [newLink(shared, source.path)] : moveFile(project, source, shared);
  const ownBridge = bridgeAt(project, home, source.path);
  const isFree = (path: string): boolean =>
    (path === source.path || !(snapshot.entry(path) || snapshot.isIgnored(path))) && !project.isPayload(path);

  const spare: string[] = [];
  for (const { path, seenAs, content } of others.filter((other) => hasSameText(other, source))) {
    const bridge = path === seenAs ? bridgeAt(project, home, path) : undefined;
    const line = bridge && (parentOf(path) === home ? bridge.line : `@${relativePath(parentOf(path), shared)}`);
    const text = bridge && bridgeText(bridge, line).replaceAll("\n", lineEndOf(content.text));
    if (text) changes.push(edit(path, replace({ start: 0, end: content.text.length }, text)));
    else spare.push(path);
  }
  if (isLinked) return { changes };
  const isReplaced = ownBridge ? source.path === childOf(home, ownBridge.name) : !staysFile;
  let barredLink: string | undefined;
  for (const agent of project.knownAgents) {
    const { bridge } = agent;
    // One whose settings name the old path gets the text through what is left there.
    const needsOne = project.isSurelyInUse(agent.id) && !(isReplaced && source.readers.includes(agent));
    if (!bridge || (bridge !== ownBridge && !needsOne)) continue;
    const hasBridge = !isFree(childOf(home, bridge.name));
    const link = bridge.link && childOf(home, bridge.link);
    const own = childOf(home, bridge.name);
    if (link && !hasBridge && layout === "link" && !snapshot.writeBlocker(own, "link")) {
      changes.push(newLink(own, shared));
      continue;
    }
    if (link && !hasBridge && layout === "second-name" && isFree(link)) {
      changes.push({
        kind: "create",
        path: link,
        text: bridgeText(bridge, `@${relativePath(parentOf(link), shared)}`),
      });
      if (hasStartsBelow(project, home)) barredLink = link;
      continue;
    }
    if (!hasBridge) changes.push(newBridge(bridge, home));
    if (!link || !isFree(link)) continue;
    // A bridge that was there already may import the old path.
    const isImported = hasBridge && link === source.path;
    if (!isImported && !hasStartsBelow(project, home)) continue;
    if (isImported || !snapshot.writeBlocker(link, "link")) changes.push(newLink(link, shared));
    else barredLink = link;
  }
  if (staysFile) return { changes, barredLink, spare };
  // Its agent imports nothing, and may go on looking for this name.
  if (!ownBridge) changes.push(newLink(source.path, shared));
  // A link to the old path would bring only the bridge, which not every agent expands.
  for (const path of agentPathsOf(project)) {
    const target = snapshot.linkTarget(path);
    if (target && joinPath(parentOf(path), target) === source.path) changes.push(newLink(path, shared));
  }
  return { changes, barredLink, spare };
}

function bridgeAt({ knownAgents }: Project, home: string, path: string): Bridge | undefined {
  const standsAt = (bridge?: Bridge): boolean =>
    [bridge?.name, bridge?.link].some((own) => own && childOf(home, own) === path);
  return knownAgents.map(({ bridge }) => bridge).find(standsAt);
}

function hasStartsBelow(project: Project, home: string): boolean {
  const starts = [...project.startDirs, ...project.packageDirs, ...guideHomes(project)];
  return starts.some((start) => start !== home && isWithin(start, home));
}
