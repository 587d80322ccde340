// Bridges: the files by which an agent that does not look for AGENTS.md comes to read it.

import { isGenerated } from "../loading/generated.ts";
import { isKeptInStep, linesMissingFrom } from "../loading/guides/copy.ts";
import type { Opened } from "../loading/opened.ts";
import type { Bridge } from "../model/descriptor.ts";
import type { NewLink } from "../model/losses/agents-md.ts";
import type { Fact } from "../model/losses/index.ts";
import type { Project } from "../model/project.ts";
import type { Change } from "../snapshot/change.ts";
import { childOf, parentOf, relativePath } from "../snapshot/paths.ts";
import { edit } from "./fixes.ts";
import { replaceCopy } from "./replace-copy.ts";

/** The heading is for markdownlint. */
export function bridgeText({ title, line }: Bridge, imports = line): string {
  return `# ${title}\n\n${imports}\n`;
}

export function newBridge(bridge: Bridge, home: string, imports?: string): Change {
  return { kind: "create", path: childOf(home, bridge.name), text: bridgeText(bridge, imports) };
}

export function newLink(path: string, to: string): NewLink {
  return { kind: "symlink", path, target: relativePath(parentOf(path), to) };
}

/** The loss of an agent that gets `copy` instead of `guide`. There is none while a tool keeps the two in step. */
export function copyLoss(project: Project, copy: Opened, guide: Opened, line: string): Fact<"agents-md-copy">[] {
  const isGeneratedPair = [copy, guide].some(({ path }) => isGenerated(project, path));
  if (isGeneratedPair || isKeptInStep(copy.content, guide.content)) return [];
  const missed = linesMissingFrom(copy.content, guide.content).map(({ number }) => number);
  const replacement = copy.path === copy.seenAs ? replaceCopy(copy.content, guide.content, line) : undefined;
  const cure = replacement && edit(copy.path, replacement);
  return [{ at: { path: copy.seenAs }, data: { guide: guide.seenAs, line, missed, cure } }];
}
