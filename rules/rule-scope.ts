import { defineRule } from "../src/engine/rule.ts";
import { reportsOf } from "../src/model/views.ts";

const sqlRule = (key: string): Record<string, string> => ({
  ".claude/rules/sql.md": `---\n${key}: "db/**/*.sql"\n---\nName every constraint.\n`,
});

export default defineRule({
  name: "rule-scope",
  severity: "warn",
  fixable: "safe",
  docs: {
    summary: "A scoped rule applies to the files that it names.",
    why: "Each agent has its own key and its own patterns: `paths` for Claude Code, `applyTo` for Copilot, `globs` for Cursor and Windsurf. With the wrong key or broken frontmatter, a rule is always on, or never. With the wrong extension, or a pattern form that cannot match, it is never on. Cursor's unquoted globs are fine.",
    fix: "Safe: corrects the key, quotes a pattern, or drops a leading `./`.",
    bad: sqlRule("globs"),
    good: sqlRule("paths"),
    evidence: [
      "rule-globs-key",
      "rule-paths-unquoted-star-item",
      "rule-paths-dot-slash",
      "copilot-scoped-frontmatter-forms",
    ],
  },
  check: ({ project }) => reportsOf(project, "scope"),
});
