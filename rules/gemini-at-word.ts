import { defineRule } from "../src/engine/rule.ts";
import { reportsOf } from "../src/model/views.ts";

export default defineRule({
  name: "gemini-at-word",
  severity: "warn",
  fixable: "safe",
  agents: ["gemini"],
  docs: {
    summary: "No `@word` in prose is taken for an import by Gemini CLI.",
    why: "Gemini CLI tries to import every word that starts with `@`, and replaces one that fails with an error comment. The model never sees the name of the package or the person. This holds in an imported `AGENTS.md` too.",
    fix: "Safe: puts the word in backticks.",
    bad: { "GEMINI.md": "Install @types/node first.\n" },
    good: { "GEMINI.md": "Install `@types/node` first.\n" },
    evidence: ["gemini-import-lookalike-in-imported-file"],
  },
  check: ({ project }) => reportsOf(project, "at-word"),
});
