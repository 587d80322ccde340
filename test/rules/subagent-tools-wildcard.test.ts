import { CODER, ruleCases, subagentFile } from "../support/rule-cases.ts";

const row = (fields, at, says, left = "") => ({
  files: { [CODER]: subagentFile(fields) },
  at: `${CODER}:${at}`,
  says,
  fixed: { [CODER]: subagentFile(left) },
});

ruleCases("subagent-tools-wildcard", {
  silent: {
    "stars that are part of an entry": {
      [CODER]: subagentFile("tools: Read, mcp__db__*, Bash(git:*), Bash(git diff *)\n"),
    },
    "a star in a comment": { [CODER]: subagentFile("tools: Read # not *\n") },
  },
  reports: {
    bare: row("tools: *\nmodel: opus\n", "4:8", /every tool.*not valid YAML/, "model: opus\n"),
    quoted: row('tools: "*"\n', "4:9", /undocumented \|/),
    "among others": row("tools: Read, *\n", "4:14", /every tool/),
    "in brackets": row("tools: [*]\n", "4:9", /refuses to start/),
    "as an item": row("tools:\n  - *\n", "5:5", /skips this subagent/),
    "beside a block scalar": row(
      "tools: *\ninitialPrompt: |\n  Go\n",
      "4:8",
      /skips this subagent/,
      "initialPrompt: |\n  Go\n",
    ),
    "no fix that would take stray text along": {
      files: { [CODER]: subagentFile("tools: *\nand be quick\n") },
      at: `${CODER}:4:8`,
      says: /undocumented/,
    },
    "no fix that would drop an exception": {
      files: { [CODER]: subagentFile('tools: "* except Bash"\n') },
      at: `${CODER}:4:9`,
      says: /every tool/,
    },
    "with a comment, which stays": row(
      'tools: ["*"] # it needs them all\n',
      "4:10",
      /every tool/,
      "# it needs them all\n",
    ),
  },
});
