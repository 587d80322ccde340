import { ruleCases } from "../support/rule-cases.ts";

const row = (text, at, says) => ({ files: { "CLAUDE.md": text }, at: `CLAUDE.md:${at}`, says });

ruleCases("no-swallowed-text", {
  silent: {
    frontmatter: { "CLAUDE.md": "---\ntitle: Rules\n---\nPlan.\n" },
    "frontmatter with a full-width colon": { "CLAUDE.md": "---\ntitle： Rules\n---\nPlan.\n" },
    "closed comments and fences": { "CLAUDE.md": "<!-- a -->\n\n````md\n```\n<!-- b\n````\n\n<!-- c -->\nPlan.\n" },
    "a fence that holds the last command": { "CLAUDE.md": "Run:\n\n```sh\nmake\n" },
  },
  reports: {
    "a rule on the first line": row("---\n\n# Rules\n\nNever push.\n\n---\n\nMore.\n", "1:1", /line 7/),
    "up to a table": row("---\n# Rules\n\n| a |\n|---|\n| b |\n", "1:1", /line 5/),
    "all of the file": row("---\nNever push.\n---\n", "1:1", /frontmatter/),
    "a comment that a later one closes": row(
      "Top.\n\n<!-- open\n\nNever push.\n\n<!-- note -->\n\nEnd.\n",
      "3:1",
      /down to line 7/,
    ),
    "an open fence": row("Run:\n\n```sh\nmake\n\n## Rules\n", "3:1", /never closed/),
  },
});
