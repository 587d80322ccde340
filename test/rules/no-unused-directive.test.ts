import { CODER, GUIDE, ruleCases, subagentFile } from "../support/rule-cases.ts";

const row = (text, at, says, also = []) => ({ files: { "CLAUDE.md": text }, at: `CLAUDE.md:${at}`, says, also });

ruleCases("no-unused-directive", {
  silent: {
    "the next line": { "CLAUDE.md": "<!-- lint-instructions-disable-next-line import-resolves -->\r\n@gone.md\r\n" },
    "the whole file, with a reason": {
      "AGENTS.md": GUIDE,
      "CLAUDE.md": "@gone.md\n\n<!-- lint-instructions-disable agents-md-imported, import-resolves -- on purpose -->\n",
    },
    "every rule": { "CLAUDE.md": "<!-- lint-instructions-disable -->\n@gone.md\n" },
    "in frontmatter": { [CODER]: subagentFile("# lint-instructions-disable-next-line subagent-fields\ncolor: teal\n") },
    "a rule that is off": { "CLAUDE.md": "<!-- lint-instructions-disable max-lines -->\nPlan.\n" },
    examples: {
      "CLAUDE.md":
        "Write `<!-- lint-instructions-disable nope -->`, or:\n\n```\n<!-- lint-instructions-disable nope -->\n```\n",
    },
  },
  reports: {
    unused: row("Plan.\n<!-- lint-instructions-disable import-resolves -->\n", "2:32", /silences nothing/),
    "two lines above its finding": row(
      "<!-- lint-instructions-disable-next-line import-resolves -->\n\n@gone.md\n",
      "1:42",
      /silences nothing/,
      ["import-resolves"],
    ),
    "an unknown rule": row(
      "<!-- lint-instructions-disable import-resolve -->\nPlan.\n",
      "1:32",
      /nearest is import-resolves/,
    ),
    "one too many": row(
      `${"<!-- lint-instructions-disable max-lines -->\n".repeat(1002)}Plan.\n`,
      "1001:32",
      /too many/,
    ),
    "an unknown verb": row("<!-- lint-instructions-enable max-lines -->\nPlan.\n", "1:6", /is not a directive/),
  },
});
