import { CODER, ruleCases, subagentFile } from "../support/rule-cases.ts";

const row = (line, at, says) => ({
  files: { [CODER]: subagentFile("", `name: coder\n${line}`) },
  at: `${CODER}:${at}`,
  says,
});

ruleCases("subagent-description", {
  silent: { "a block scalar": { [CODER]: subagentFile("", "name: coder\ndescription: >\n  Writes code.\n") } },
  reports: {
    missing: row("", "1:1", /has no description/),
    empty: row('description: ""\n', "3:14", /is empty.*Write a description/),
    "a list": row("description: [Writes code]\n", "3:14", /as a list.*quotes/),
    "a misspelt key": row("descripton: Writes code.\n", "1:1", /Rename the key descripton/),
  },
});
