import { defineRule } from "../src/kit.ts";
import { GUIDE } from "./support/examples.ts";
import { HIDDEN, reportHidden } from "./support/hiding.ts";

export default defineRule({
  name: "no-shadowing-claude-md",
  severity: "error",
  fixable: "safe",
  agents: ["claude-code"],
  supersedes: ["import-resolves"],
  docs: {
    summary: "A `.claude/CLAUDE.md` does not hide `AGENTS.md`.",
    bad: { "AGENTS.md": GUIDE, ".claude/CLAUDE.md": "@AGENTS.md\n" },
    good: { "AGENTS.md": GUIDE, ".claude/CLAUDE.md": "@../AGENTS.md\n" },
    evidence: ["agents-md-with-dot-claude-md", "import-from-dot-claude-same-name", "import-from-dot-claude-parent"],
  },
  messages: HIDDEN,
  check: ({ project, snapshot }) =>
    project.losses("agents-md-hidden-from-folder").map((loss) => reportHidden(loss, snapshot)),
});
