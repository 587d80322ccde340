import { defineRule } from "../src/kit.ts";
import { GUIDE } from "./support/examples.ts";
import { HIDDEN, reportHidden } from "./support/hiding.ts";

export default defineRule({
  name: "no-shadowing-claude-md",
  severity: "error",
  fixable: "safe",
  agents: ["claude-code"],
  docs: {
    summary: "A `.claude/CLAUDE.md` does not hide `AGENTS.md`.",
    why: "`.claude/CLAUDE.md` turns the `AGENTS.md` fallback off just as a `CLAUDE.md` at the root does, and is easier to overlook. Imports are relative to their file, so `@AGENTS.md` there looks for `.claude/AGENTS.md`.",
    fix: "Safe: adds `@../AGENTS.md`, or corrects the import to that.",
    bad: { "AGENTS.md": GUIDE, ".claude/CLAUDE.md": "@AGENTS.md\n" },
    good: { "AGENTS.md": GUIDE, ".claude/CLAUDE.md": "@../AGENTS.md\n" },
    evidence: ["agents-md-with-dot-claude-md", "import-from-dot-claude-same-name", "import-from-dot-claude-parent"],
  },
  messages: HIDDEN,
  check: ({ project }) => project.losses("agents-md-hidden-from-folder").map(reportHidden),
});
