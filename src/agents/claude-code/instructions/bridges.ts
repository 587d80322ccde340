// The changes that make Claude Code read an AGENTS.md, and why the attempts that a file holds do not.
import { startOf } from "../../../formats/text.ts";
import type { Project } from "../../../model/project.ts";
import type { Report } from "../../../model/report.ts";
import { edit, replace, safe } from "../../../repairs/fixes.ts";
import { insertAtTop } from "../../../repairs/top-line.ts";
import type { Change } from "../../../snapshot/change.ts";
import { cached } from "../../../snapshot/memo.ts";
import { childOf, parentOf, ROOT, relativePath } from "../../../snapshot/paths.ts";
import type { TextFile } from "../../../snapshot/snapshot.ts";
import { CLAUDE_MD, DOT_CLAUDE_MD } from "../homes.ts";
import { documentOf } from "./document.ts";
import { importOf } from "./import-guess.ts";
import { sessionOf } from "./session.ts";
import { type AgentsFile, agentsFilesOf, type Shadow } from "./shadowing.ts";

export function importLine(importer: string, agents: AgentsFile): string {
  return importOf(relativePath(parentOf(importer), agents.seenAs));
}

export function addImport({ path, content }: TextFile, lines: string): Change {
  const { text } = content;
  const { bodyStart } = documentOf(content);
  const afterBlock = bodyStart > startOf(text) ? text.indexOf("\n", bodyStart) + 1 || text.length : bodyStart;
  return edit(path, insertAtTop(text, lines, afterBlock));
}

/** A CLAUDE.md in `home` that imports its AGENTS.md. One that is there, but empty, is filled. */
export function bridge({ snapshot }: Project, home: string, files: readonly AgentsFile[]): Change {
  const path = childOf(home, CLAUDE_MD);
  const existing = snapshot.read(path);
  const imports = files.map((agents) => importLine(path, agents)).join(" ");
  // The heading is for markdownlint.
  return existing
    ? addImport({ ...existing, path }, imports)
    : { kind: "create", path, text: `# CLAUDE.md\n\n${imports}\n` };
}

/** A CLAUDE file at the root turns the fallback off, so every AGENTS.md that relies on it needs a bridge. */
export function bridgesForFallbacks(project: Project): Change[] {
  const team = sessionOf(project.snapshot, ROOT, false);
  const byHome = new Map<string, AgentsFile[]>();
  for (const agents of agentsFilesOf(project)) {
    const file = team.stageOf(agents.home).files.find(({ path }) => path === agents.path);
    if (file?.origin === "fallback" && !file.importer) cached(byHome, agents.home, () => []).push(agents);
  }
  return [...byHome]
    .filter(([home]) => !project.snapshot.isIgnored(childOf(home, CLAUDE_MD)))
    .map(([home, files]) => bridge(project, home, files));
}

/** Unlike an import, a symlink loads from every start directory, and it loads the file only once. */
export function linkTo({ snapshot }: Project, agents: AgentsFile): (Change & { kind: "symlink" }) | undefined {
  const path = [DOT_CLAUDE_MD, CLAUDE_MD]
    .map((name) => childOf(agents.home, name))
    .find((free) => !snapshot.entry(free));
  return path === undefined
    ? undefined
    : { kind: "symlink", path, target: relativePath(parentOf(path), agents.seenAs) };
}

type Hidden = Shadow & { cause: "claude-md" | "dot-claude" };

/** The finding on a CLAUDE file that hides the AGENTS.md beside it. */
export function reportHidden(hidden: Hidden): Report {
  const { agents, by } = hidden;
  const report = {
    path: by.seenAs,
    subject: agents.seenAs,
    related: [{ path: agents.seenAs }],
    message: `Claude Code never reads ${agents.seenAs}: this file hides it`,
  };
  const line = importLine(by.path, agents);
  if (by.path !== by.seenAs) {
    return { ...report, help: `It leads to ${by.path}. Add ${line} there, or make it a file that imports both.` };
  }
  const fix = safe(`added ${line}`, addImport(by, line));
  return { ...report, help: `Put ${line} on a line of its own.`, fix, ...nearMiss(hidden, line) };
}

function nearMiss({ agents, by, attempt }: Hidden, line: string): Partial<Report> {
  const { text } = by.content;
  const own = `put ${line} on a line of its own`;
  if (/^(?:\.\.?\/)*AGENTS\.md$/.test(text.trim())) {
    const span = { start: text.indexOf(text.trim()), end: text.trimEnd().length };
    return {
      span,
      label: "plain text, not a symlink",
      help: `It looks like a symlink that was checked out or copied as text. Write ${line}, which works everywhere.`,
      fix: safe(`wrote ${line}`, edit(by.path, replace(span, line))),
    };
  }
  if (attempt?.cause === "slip" && attempt.guess?.slip === "touching") {
    return {
      span: attempt.span,
      label: "touches the text beside it",
      help: `An import needs a space on each side; ${own}.`,
    };
  }
  if (attempt?.cause === "slip" && attempt.guess?.edit) {
    const why = attempt.guess.slip === "base" ? "Imports are relative to their file" : "The path must be exact";
    return {
      span: attempt.span,
      label: attempt.target && `looks for ${attempt.target}`,
      help: `${why}; write ${line}.`,
      fix: safe(`corrected the import to ${line}`, edit(by.path, attempt.guess.edit)),
    };
  }
  const mention = /[@＠][./]{0,6}AGENTS\.md/.exec(text) ?? /AGENTS\.md/.exec(text);
  if (!mention || agents.home !== parentOf(agents.seenAs)) return {};
  const span = { start: mention.index, end: mention.index + mention[0].length };
  const context = documentOf(by.content).signs.find(({ offset }) => offset === span.start)?.context;
  if (span.start < documentOf(by.content).bodyStart)
    return { span, help: `Frontmatter imports nothing; ${own} below it.` };
  if (context && context !== "prose") {
    return {
      span,
      label: `inside ${context === "HTML block" ? "an" : "a"} ${context}`,
      help: `Nothing is imported from there; ${own}.`,
    };
  }
  if (/^[@＠]/.test(mention[0]))
    return { span, label: "not read as an import of this file", help: `Claude Code's syntax is strict; ${own}.` };
  const kind = /\]\([./]*AGENTS\.md/.test(text) ? "link" : "mention";
  return { span, label: `a ${kind}, not an import`, help: `Claude Code loads only what is imported; ${own}.` };
}
