import { defineRule } from "../src/engine/rule.ts";
import { reportsOf } from "../src/model/views.ts";

export default defineRule({
  name: "hermes-blocked-text",
  severity: "warn",
  agents: ["hermes"],
  docs: {
    summary: "No ordinary text makes Hermes discard a file.",
    why: 'Hermes Agent scans each context file for prompt injection, and replaces the whole file with a notice at the first hit. Harmless text trips the scan: a comment such as `<!-- prettier-ignore -->`, a joined emoji, `cat .env` in a code block, or "check in with the team".',
    fix: "None: reword the line.",
    bad: { ".hermes.md": "Before a release, check in with the team.\n" },
    good: { ".hermes.md": "Before a release, ask the team.\n" },
    evidence: ["NousResearch/hermes-agent, tools/threat_patterns.py (read, not run)"],
  },
  check: ({ project }) => reportsOf(project, "blocked-text"),
});
