import { importLine } from "../src/agents/claude-code/instructions/bridges.ts";
import { shadowsOf } from "../src/agents/claude-code/instructions/shadowing.ts";
import { defineRule } from "../src/engine/rule.ts";
import { locator } from "../src/formats/text.ts";
import { driftedLines, replaceCopy } from "../src/loading/copy.ts";
import { listOf } from "../src/messages/wording.ts";
import { edit, unsafe } from "../src/repairs/fixes.ts";
import { GUIDE } from "./support/examples.ts";

export default defineRule({
  name: "no-agents-md-copy",
  severity: "warn",
  fixable: "unsafe",
  agents: ["claude-code"],
  docs: {
    summary: "Claude Code gets `AGENTS.md` itself, not a copy of it.",
    why: "A copy works until someone edits only one of the two. A file counts as a copy if it holds 80% of the non-blank lines of `AGENTS.md`. Generated files are left alone.",
    fix: "Unsafe: replaces the shared text with the import, and keeps what is Claude's own.",
    bad: { "AGENTS.md": GUIDE, "CLAUDE.md": `${GUIDE}\nUse plan mode for migrations.\n` },
    good: { "AGENTS.md": GUIDE, "CLAUDE.md": "# Orchard\n\n@AGENTS.md\n\nUse plan mode for migrations.\n" },
    evidence: ["agents-md-with-claude-md"],
  },
  *check({ project }) {
    for (const { agents, by } of shadowsOf(project, "copy")) {
      const locate = locator(agents.content.text);
      const drifted = driftedLines(by.content, agents.content).map(({ start }) => String(locate(start).line));
      const line = importLine(by.path, agents);
      const replacement = by.path === by.seenAs ? replaceCopy(by.content, agents.content, line) : undefined;
      const drift = drifted.length
        ? `, and misses its ${drifted.length > 1 ? "lines" : "line"} ${listOf(drifted, 6)}`
        : ", and will miss its next edit";
      yield {
        path: by.seenAs,
        subject: agents.seenAs,
        related: [{ path: agents.seenAs }],
        message: `Claude Code reads this copy instead of ${agents.seenAs}${drift}`,
        help: `Replace the shared text with ${line}.`,
        fix: replacement && unsafe(`replaced the shared text with ${line}`, edit(by.path, replacement)),
      };
    }
  },
});
