// Bridges: the files by which an agent that does not look for AGENTS.md comes to read it.

import { edit, replace, unsafe } from "../../edits/fixes.ts";
import { bodyStartOf } from "../../edits/top-line.ts";
import type { AgentId, Bridge } from "../../model/descriptor.ts";
import type { HidingFile, NewLink } from "../../model/losses/agents-md.ts";
import type { FoundLoss } from "../../model/losses/index.ts";
import type { Project } from "../../model/project.ts";
import type { Proof } from "../../model/report.ts";
import type { Change } from "../../snapshot/change.ts";
import { childOf, nameOf, parentOf, ROOT, relativePath } from "../../snapshot/paths.ts";
import type { TextFile } from "../../snapshot/snapshot.ts";
import { lineEndOf, type Span } from "../../text/text.ts";
import { otherAgentInTitle } from "../audience.ts";
import { isGenerated } from "../generated.ts";
import { hooksOf } from "../hooks/hooks.ts";
import type { BrokenImport } from "../imports/broken.ts";
import { AGENTS_MD } from "../names.ts";
import type { OpenedFile } from "../opened.ts";
import { isAllManaged, linesMissingFrom, repeatsMuchOf } from "./copy.ts";
import { readInstead } from "./missed.ts";
import { linksTo } from "./pointer.ts";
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

/** Puts the text of `file` in place of its import, at `span` in a guide beside it, and has it import the guide. */
export function swapWithImporter(
  guide: TextFile,
  span: Span,
  { path, content: { text } }: TextFile,
): Change[] | undefined {
  const name = nameOf(path);
  const line = `@${nameOf(guide.path)}`;
  // The guide would import itself.
  if (text.replaceAll("@./", "@").includes(line)) return undefined;
  const body = { start: bodyStartOf(text), end: text.length };
  const moved = text.slice(body.start).trimEnd().replace(/\r?\n/g, lineEndOf(guide.content.text));
  const bridge = bridgeText({ name, title: name, line }).replaceAll("\n", lineEndOf(text));
  return [edit(guide.path, replace(span, moved)), edit(path, replace(body, bridge))];
}

/** The loss of an agent that gets `copy` instead of `guide`. There is none while a tool keeps the two in step. */
export function copyLoss(
  project: Project,
  copy: OpenedFile,
  guide: OpenedFile,
  line: string,
): FoundLoss<"agents-md-copy">[] {
  const isGeneratedPair = [copy, guide].some(({ path }) => isGenerated(project, path));
  const missed = linesMissingFrom(copy.content, guide.content).map(({ number }) => number);
  if (isGeneratedPair || (!missed.length && isAllManaged(guide.content))) return [];
  const replacement = copy.path === copy.seenAs ? replaceCopy(copy.content, guide.content, line) : undefined;
  const fix = replacement && unsafe(edit(copy.path, replacement));
  return [{ at: { path: copy.seenAs }, data: { guide: guide.seenAs, line, missed }, fix }];
}

/**
 * Whether it may be safe to add an import of a guide: people wrote it for any agent, and this agent has little of its text
 * yet. The caller checks that the repository asks for the import, and the engine that it adds few tokens.
 */
export function importProof(project: Project, id: AgentId, guide: OpenedFile, start = ROOT): Proof | undefined {
  if (isAllManaged(guide.content) || otherAgentInTitle(project, id, guide.content)) return undefined;
  if (overlaps(project, id, guide, start) || mayComeFromHook(project, id)) return undefined;
  return buildsOnOwnGuide(project, id, guide) ? undefined : "asked-for";
}

/** What these hooks print reaches the model, and some teams have one print AGENTS.md. */
function mayComeFromHook(project: Project, id: AgentId): boolean {
  return hooksOf(project).some(({ agent, block, moment, command, scripts }) => {
    if (agent.id !== id || block.isPlugin || !["SessionStart", "UserPromptSubmit"].includes(moment)) return false;
    const texts = [command?.text, ...scripts.map(({ path }) => project.snapshot.read(path)?.content.text)];
    return texts.some((text) => text?.includes(AGENTS_MD));
  });
}

/** If AGENTS.md links to the agent's own guide, which does not mention it, then it is a supplement for other agents. */
function buildsOnOwnGuide({ snapshot, knownAgents }: Project, id: AgentId, guide: OpenedFile): boolean {
  const name = knownAgents.find((agent) => agent.id === id)?.bridge?.name;
  const own = name && snapshot.read(childOf(parentOf(guide.seenAs), name));
  return Boolean(own && linksTo(guide.content.text, name) && !own.content.text.includes(AGENTS_MD));
}

/** Whether much of a guide stands in another file that the agent gets. */
export function overlaps(project: Project, id: AgentId, guide: OpenedFile, start = ROOT): boolean {
  return readInstead(project, id, { guide: guide.seenAs, start }).some(
    ({ path, content }) => path !== guide.path && repeatsMuchOf(content, guide.content),
  );
}

/** `correction` is set where the text can be mended in place. */
export type Explanation = Pick<HidingFile, "nearMiss" | "looksFor" | "character"> & {
  span?: Span;
  correction?: Change;
};

/** Why an import that was meant to bring an AGENTS.md does not. */
export function explainAttempt({ file, span, target, guess }: BrokenImport): Explanation {
  const correction = guess?.edit && edit(file.path, guess.edit);
  if (guess?.mistake === "touching" || guess?.mistake === "after-bom")
    return { span, nearMiss: "touching", correction };
  if (guess?.character) return { span, nearMiss: "syntax", character: guess.character, correction };
  return { span, nearMiss: guess?.mistake === "base" ? "wrong-base" : "wrong-path", looksFor: target, correction };
}
