import { defineRule } from "../src/engine/rule.ts";
import { reportsOf } from "../src/model/views.ts";

const excluding = (pattern: string): Record<string, string> => ({
  ".claude/settings.json": `{ "claudeMdExcludes": ["${pattern}"] }\n`,
});

export default defineRule({
  name: "no-ignored-setting",
  severity: "warn",
  fixable: "safe",
  docs: {
    summary: "No setting stands where it does nothing.",
    why: "Claude Code ignores `instructionFiles` and `mcpServers` in a project's settings, and matches `claudeMdExcludes` against absolute paths. Gemini CLI ignores `contextFileName`. Codex ignores its `project_doc_` keys below a table header.",
    fix: "Safe where exactly one spelling is meant. Making an exclusion work takes its files from the agent, so that counts as unsafe where they exist.",
    bad: excluding("legacy/CLAUDE.md"),
    good: excluding("**/legacy/CLAUDE.md"),
    evidence: [
      "both-mode-in-project-settings",
      "excludes-relative-pattern",
      "gemini-filename-legacy-key",
      "codex-fallback-under-a-table",
    ],
  },
  check: ({ project }) => reportsOf(project, "setting"),
});
