import { bridgesForFallbacks, linkTo, reportHidden } from "../src/agents/claude-code/instructions/bridges.ts";
import { type Shadow, shadowsOf } from "../src/agents/claude-code/instructions/shadowing.ts";
import { defineRule } from "../src/engine/rule.ts";
import { command, listOf } from "../src/messages/wording.ts";
import type { Project } from "../src/model/project.ts";
import type { Report } from "../src/model/report.ts";
import { unsafe } from "../src/repairs/fixes.ts";
import { ROOT } from "../src/snapshot/paths.ts";
import { GUIDE, NOTES } from "./support/examples.ts";

export default defineRule({
  name: "agents-md-imported",
  severity: "error",
  fixable: "safe",
  agents: ["claude-code"],
  docs: {
    summary: "A `CLAUDE.md` imports the `AGENTS.md` that it would otherwise hide.",
    why: "Claude Code reads `AGENTS.md` only while no CLAUDE file yields text. A mention, a Markdown link, an import in a code block or against Japanese text, and a symlink that was checked out as text all load nothing. Started in a subdirectory, Claude Code also drops an import from above that directory; list such directories in `startDirs` to have them checked.",
    fix: "Safe: puts `@AGENTS.md` on a line of its own, under any frontmatter or title. None if `CLAUDE.md` is a symlink. For a start directory, unsafe: adds `.claude/CLAUDE.md` as a symlink to `AGENTS.md`, which loads from everywhere, and only once.",
    bad: { "AGENTS.md": GUIDE, "CLAUDE.md": NOTES },
    good: { "AGENTS.md": GUIDE, "CLAUDE.md": "# Claude\n\n@AGENTS.md\n\nUse plan mode for migrations.\n" },
    evidence: ["agents-md-with-claude-md", "claude-md-is-flattened-symlink", "import-root-bridge-started-in-package"],
  },
  *check({ project }) {
    yield* shadowsOf(project, "claude-md").map(reportHidden);
    for (const shadow of shadowsOf(project, "start")) yield reportLostAtStart(project, shadow);
  },
});

function reportLostAtStart(
  project: Project,
  { agents, by, starts, droppedImport }: Shadow & { cause: "start" },
): Report {
  const link = linkTo(project, agents);
  const bridges =
    agents.home === ROOT && !droppedImport
      ? bridgesForFallbacks(project).filter(({ path }) => path !== "CLAUDE.md")
      : [];
  const why = droppedImport ? "an import from above that directory needs each person's approval" : "this file hides it";
  return {
    path: by.seenAs,
    subject: `start:${agents.seenAs}`,
    related: [{ path: agents.seenAs }],
    message: `Started in ${listOf(starts, 3, "or")}, Claude Code does not read ${agents.seenAs}: ${why}`,
    help: link
      ? `A symlink loads from every directory: ${command("ln -s", link.target, link.path)}.`
      : `A symlink loads from every directory: make one of the CLAUDE files beside ${agents.seenAs} a link to it.`,
    fix: link && unsafe(`linked ${link.path} to ${link.target}`, link, ...bridges),
  };
}
