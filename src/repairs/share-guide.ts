// Makes one agent's guide the AGENTS.md of all, and bridges to it those that need a bridge.

import { lineEndOf } from "../formats/text.ts";
import { generatorIn } from "../loading/generated.ts";
import { isCopyOf, linesMissingFrom } from "../loading/guides/copy.ts";
import { type Guide, guideHomes, type Unshared, unsharedGuides } from "../loading/guides/unshared.ts";
import { AGENTS_MD } from "../loading/names.ts";
import type { AgentId } from "../model/agent-id.ts";
import type { Bridge } from "../model/descriptor.ts";
import type { Fact } from "../model/losses/index.ts";
import type { Rival } from "../model/losses/sharing.ts";
import type { Project } from "../model/project.ts";
import type { Change } from "../snapshot/change.ts";
import { childOf, isWithin, parentOf, relativePath } from "../snapshot/paths.ts";
import type { TextFile } from "../snapshot/snapshot.ts";
import { bridgeText, newBridge, newLink } from "./bridges.ts";
import { edit, replace } from "./fixes.ts";
import { moveFile } from "./move-file.ts";

export function* unsharedLosses(project: Project, id: AgentId): Generator<Fact<"guide-not-shared">> {
  for (const unshared of unsharedGuides(project)) {
    const { home, source, others, leftOut } = unshared;
    const agent = leftOut.find((candidate) => candidate.id === id);
    if (!agent) continue;
    const isGenerated = generatorIn(project.snapshot) !== undefined;
    const rival = isGenerated ? undefined : rivalIn(unshared);
    yield {
      at: { path: source.seenAs },
      data: {
        shared: childOf(home, AGENTS_MD),
        hasCopy: others.some((other) => other.readers.includes(agent) && hasSameText(other, source)),
        guides: [source, ...others].map(({ seenAs }) => seenAs),
        rival,
        isGenerated,
        changes: isGenerated || rival ? undefined : sharingChanges(project, unshared),
      },
    };
  }
}

function hasSameText(a: TextFile, b: TextFile): boolean {
  const [first, second] = [a, b].map(({ content }) => content.text.trim().replaceAll("\r\n", "\n"));
  return first === second;
}

/** A copy that has drifted, or all that some agent is told. Notes that come on top of the source are no rival. */
function rivalIn({ source, others }: Unshared): Rival | undefined {
  const competes = ({ content, readers }: Guide): boolean =>
    isCopyOf(content, source.content) || readers.some((reader) => !source.readers.includes(reader));
  const rival = others.find((other) => !hasSameText(other, source) && competes(other));
  const only = (file: TextFile, other: TextFile): number[] =>
    linesMissingFrom(other.content, file.content).map(({ number }) => number);
  return rival && { path: rival.seenAs, onlyHere: only(source, rival), onlyThere: only(rival, source) };
}

function sharingChanges(project: Project, { home, source, others }: Unshared): Change[] {
  const { snapshot, knownAgents } = project;
  const shared = childOf(home, AGENTS_MD);
  const isLinked = source.path !== source.seenAs;
  const changes = isLinked ? [newLink(shared, source.path)] : moveFile(project, source, shared);
  const bridges = knownAgents.flatMap(({ id, bridge }) => (bridge ? { ...bridge, id } : []));
  const bridgeAt = (path: string): Bridge | undefined =>
    bridges.find(({ name, link }) => [name, link].some((own) => own && childOf(home, own) === path));
  const isFree = (path: string): boolean =>
    (!snapshot.entry(path) || (path === source.path && !isLinked)) &&
    !project.isPayload(path) &&
    !changes.some((change) => change.kind !== "rename" && change.kind !== "edit" && change.path === path);

  for (const { path, seenAs, content } of others.filter((other) => hasSameText(other, source))) {
    const bridge = path === seenAs ? bridgeAt(path) : undefined;
    const line = bridge && (parentOf(path) === home ? bridge.line : `@${relativePath(parentOf(path), shared)}`);
    const text = bridge && bridgeText(bridge, line).replaceAll("\n", lineEndOf(content.text));
    if (text) changes.push(edit(path, replace({ start: 0, end: content.text.length }, text)));
  }
  if (isLinked) return changes;
  for (const bridge of bridges) {
    if (!project.isSurelyInUse(bridge.id) && bridgeAt(source.path) !== bridge) continue;
    const hasBridge = !isFree(childOf(home, bridge.name));
    if (!hasBridge) changes.push(newBridge(bridge, home));
    // A bridge that was there already may import the old path.
    const link = bridge.link && childOf(home, bridge.link);
    if (link && isFree(link) && (hasStartsBelow(project, home) || (hasBridge && link === source.path)))
      changes.push(newLink(link, shared));
  }
  // Its agent imports nothing, and may go on looking for this name.
  if (!bridgeAt(source.path)) changes.push(newLink(source.path, shared));
  return changes;
}

function hasStartsBelow(project: Project, home: string): boolean {
  const starts = [...project.startDirs, ...project.packageDirs, ...guideHomes(project)];
  return starts.some((start) => start !== home && isWithin(start, home));
}
