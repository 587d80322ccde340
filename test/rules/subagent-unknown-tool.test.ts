import { CODER, ruleCases, subagentFile } from "../support/rule-cases.ts";

const row = (fields, at, says, { fixed, unsafely = fixed } = {}) => {
  const written = (text) => (text === undefined ? {} : { [CODER]: subagentFile(text) });
  return { files: written(fields), at: `${CODER}:${at}`, says, fixed: written(fixed), unsafely: written(unsafely) };
};

ruleCases("subagent-unknown-tool", {
  silent: {
    "aliases, and tools that a subagent does not need": {
      [CODER]: subagentFile("tools: Bash, Grep, Task, TodoWrite, KillShell\n"),
    },
    "a name that is allowed": {
      files: { [CODER]: subagentFile("tools: Read, Reed\n") },
      config: { rules: { "subagent-unknown-tool": ["warn", { allow: ["Reed"] }] } },
    },
  },
  reports: {
    "letter case": row("tools: Read, bash\n", "4:14", /letter case/, { fixed: "tools: Read, Bash\n" }),
    "a near miss": row("tools: Read, Wirte\n", "4:14", /Change it to Write/, { unsafely: "tools: Read, Write\n" }),
    "a near miss alone, which is no error": row("tools: Raed\n", "4:8", /unable to start/, {
      unsafely: "tools: Read\n",
    }),
    "a near miss in disallowedTools": row("disallowedTools: WebFech\n", "4:18", /from disallowedTools/, {
      unsafely: "disallowedTools: WebFetch\n",
    }),
    "a removed tool with a successor": row("tools: Read, MultiEdit\n", "4:14", /Edit does its job/, {
      unsafely: "tools: Read, Edit\n",
    }),
    "a removed tool beside its successor": row("tools: MultiEdit, Edit\n", "4:8", /Take it out/, {
      unsafely: "tools: Edit\n",
    }),
    "a removed tool as an item": row('tools:\n  - Read\n  - "TodoRead"\n', "6:6", /removed/, {
      unsafely: "tools:\n  - Read\n",
    }),
    "another product's names, once": row("tools: [codebase, editFiles]\n", "4:9", /codebase and editFiles/),
    blank: row("tools:\n", "4:1", /starts with no tools/),
  },
});
