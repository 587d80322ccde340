// The changes that make Claude Code read an AGENTS.md.

import { edit } from "../../../edits/fixes.ts";
import { insertAtTop } from "../../../edits/top-line.ts";
import { newBridge, newLink } from "../../../loading/guides/bridges.ts";
import { indexBy } from "../../../model/group-by.ts";
import type { NewLink } from "../../../model/losses/agents-md.ts";
import type { Project } from "../../../model/project.ts";
import type { Change } from "../../../snapshot/change.ts";
import { childOf, parentOf, ROOT, relativePath } from "../../../snapshot/paths.ts";
import type { TextFile } from "../../../snapshot/snapshot.ts";
import { startOf } from "../../../text/text.ts";
import { BRIDGE } from "../descriptor.ts";
import { CLAUDE_MD, DOT_CLAUDE_MD } from "../homes.ts";
import { documentOf } from "./document.ts";
import { spellImport } from "./import-syntax.ts";
import { sessionOf } from "./session.ts";
import { type AgentsFile, agentsFilesOf } from "./shadowing.ts";

export function importLine(importer: string, ...files: AgentsFile[]): string {
  return files.map(({ seenAs }) => spellImport(relativePath(parentOf(importer), seenAs))).join(" ");
}

export function addImport({ path, content }: TextFile, line: string): Change {
  const { text } = content;
  const { bodyStart } = documentOf(content);
  const afterBlock = bodyStart > startOf(text) ? text.indexOf("\n", bodyStart) + 1 || text.length : bodyStart;
  return edit(path, insertAtTop(text, line, afterBlock));
}

/** A CLAUDE.md in `home` that imports its AGENTS.md. One that is there, but empty, is filled. */
export function bridge({ snapshot }: Project, home: string, files: readonly AgentsFile[]): Change {
  const path = childOf(home, CLAUDE_MD);
  const existing = snapshot.read(path);
  const line = importLine(path, ...files);
  return existing ? addImport({ ...existing, path }, line) : newBridge(BRIDGE, home, line);
}

/** A CLAUDE file at the root turns the fallback off, so every AGENTS.md that relies on it needs a bridge. */
export function bridgesForFallbacks(project: Project): Change[] {
  const team = sessionOf(project.snapshot, ROOT, false);
  const fallbacks = agentsFilesOf(project).filter((agents) => {
    const file = team.stageOf(agents.home).files.find(({ path }) => path === agents.path);
    return file?.origin === "fallback" && !file.importer;
  });
  return [...indexBy(fallbacks, ({ home }) => home)]
    .filter(([home]) => !project.snapshot.isIgnored(childOf(home, CLAUDE_MD)))
    .map(([home, files]) => bridge(project, home, files));
}

/** Unlike an import, a symlink loads from every start directory, and it loads the file only once. */
export function linkTo({ snapshot }: Project, { home, seenAs }: AgentsFile): NewLink | undefined {
  const path = [DOT_CLAUDE_MD, CLAUDE_MD].map((name) => childOf(home, name)).find((free) => !snapshot.entry(free));
  return path === undefined ? undefined : newLink(path, seenAs);
}
