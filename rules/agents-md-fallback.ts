import { bridgesForFallbacks, linkTo } from "../src/agents/claude-code/instructions/bridges.ts";
import { shadowsOf } from "../src/agents/claude-code/instructions/shadowing.ts";
import { defineRule } from "../src/engine/rule.ts";
import { listOf } from "../src/messages/wording.ts";
import { safe, unsafe } from "../src/repairs/fixes.ts";
import { ROOT } from "../src/snapshot/paths.ts";
import { GUIDE } from "./support/examples.ts";

export default defineRule({
  name: "agents-md-fallback",
  severity: "warn",
  fixable: "safe",
  agents: ["claude-code"],
  docs: {
    summary: "The root `AGENTS.md` does not depend on Claude Code's fallback.",
    why: "With no CLAUDE file, Claude Code falls back to `AGENTS.md`. One teammate's `CLAUDE.local.md` turns that off, and versions before 2.1.281 skip it on first runs, in CI, on Bedrock and with telemetry off. An import has a catch of its own: started headless in a subdirectory, Claude Code drops it. List such directories in `startDirs`. A team that wants no `CLAUDE.md` turns this rule off.",
    fix: "Safe: creates `CLAUDE.md`, and the nested ones that this makes necessary. If `startDirs` lists a subdirectory it is unsafe, and adds a symlink too.",
    bad: { "AGENTS.md": GUIDE },
    good: { "AGENTS.md": GUIDE, "CLAUDE.md": "# CLAUDE.md\n\n@AGENTS.md\n" },
    evidence: ["agents-md-alone-first-run", "agents-md-with-claude-local-md", "import-root-bridge-started-in-package"],
  },
  *check({ project }) {
    for (const { agents } of shadowsOf(project, "fallback")) {
      const bridges = bridgesForFallbacks(project);
      const link = project.startDirs.some((start) => start !== ROOT) ? linkTo(project, agents) : undefined;
      const summary = `imported from ${listOf([...bridges, ...(link ? [link] : [])].map(({ path }) => path))}`;
      yield {
        path: agents.seenAs,
        related: [{ path: "CLAUDE.md" }],
        message:
          "Claude Code reads this file only as a fallback: anyone's CLAUDE.local.md turns that off, and versions before 2.1.281 often skip it",
        help: `Add a CLAUDE.md with the line @${agents.seenAs}. Claude drops that import when started headless in a subdirectory: see startDirs. To have no CLAUDE.md, set agents-md-fallback to "off" in the config.`,
        fix: link ? unsafe(summary, ...bridges, link) : safe(summary, ...bridges),
      };
    }
  },
});
