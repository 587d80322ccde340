import { bridge } from "../src/agents/claude-code/instructions/bridges.ts";
import { shadowsOf } from "../src/agents/claude-code/instructions/shadowing.ts";
import { defineRule } from "../src/engine/rule.ts";
import { safe } from "../src/repairs/fixes.ts";
import { relativePath } from "../src/snapshot/paths.ts";
import { BRIDGED } from "./support/examples.ts";

const MONOREPO = { ...BRIDGED, "packages/api/AGENTS.md": "Weights are in grams.\n" };

export default defineRule({
  name: "nested-agents-md-imported",
  severity: "warn",
  fixable: "safe",
  agents: ["claude-code"],
  docs: {
    summary: "Where the root has a CLAUDE file, each package's `AGENTS.md` has a `CLAUDE.md` beside it.",
    why: "A CLAUDE file at the root turns the fallback off for the whole tree, even if it only imports the root's `AGENTS.md`. The rule is silent where that `CLAUDE.md` is gitignored or is a broken symlink.",
    fix: "Safe: creates the `CLAUDE.md`, with a heading and the import.",
    bad: MONOREPO,
    good: { ...MONOREPO, "packages/api/CLAUDE.md": "# CLAUDE.md\n\n@AGENTS.md\n" },
    evidence: ["package-agents-md-root-bridge-lazy", "package-bridge-root-bridge-lazy"],
  },
  *check({ project }) {
    for (const { agents, by } of shadowsOf(project, "nested")) {
      const change = bridge(project, agents.home, [agents]);
      yield {
        path: agents.seenAs,
        // The root's file is not named as related: every edit to it would bring up every package.
        related: [{ path: change.path }],
        message: `Claude Code never reads this file: with ${by.seenAs} at the root, it looks for no AGENTS.md`,
        help: `Add ${change.path} with the line @${relativePath(agents.home, agents.seenAs)}.`,
        fix: safe(`imported it from ${change.path}`, change),
      };
    }
  },
});
