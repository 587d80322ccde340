import { CODER, ruleCases, subagentFile } from "../support/rule-cases.ts";

const row = (line, at, says, fixed) => ({
  files: { [CODER]: subagentFile("", `name: coder\n${line}`) },
  at: `${CODER}:${at}`,
  says,
  fixed: fixed && { [CODER]: subagentFile("", `name: coder\n${fixed}`) },
});

ruleCases("subagent-description", {
  silent: { "a block scalar": { [CODER]: subagentFile("", "name: coder\ndescription: >\n  Writes code.\n") } },
  reports: {
    missing: row("", "1:1", /has no description/),
    empty: row('description: ""\n', "3:14", /is empty.*Write a description/),
    "a list": row("description: [Writes code]\n", "3:14", /as a list.*quotes/, 'description: "[Writes code]"\n'),
    "a misspelt key": row(
      "descripton: Writes code.\n",
      "3:1",
      /Rename the key descripton/,
      "description: Writes code.\n",
    ),
    "a key with a capital": row("Description: Writes code.\n", "3:1", /Rename the key/, "description: Writes code.\n"),
    "under metadata": row("metadata:\n  description: Writes code.\n", "4:3", /not read under metadata/),
  },
});
