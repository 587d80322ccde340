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
    "removed tools beside one that works": { [CODER]: subagentFile("tools: Read, MultiEdit, LS, TodoRead\n") },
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
    "a removed tool, where nothing else works": {
      ...row("tools: Raed, MultiEdit\n", "4:8", /misspelt/, { unsafely: "tools: Read, Edit\n" }),
      at: [`${CODER}:4:8`, `${CODER}:4:14`],
    },
    "letter case beside another product's names, only unsafely": {
      ...row("tools: [read_file, glob, Bash]\n", "4:9", /read_file/, { unsafely: "tools: [read_file, Glob, Bash]\n" }),
      at: [`${CODER}:4:9`, `${CODER}:4:20`],
    },
    "another product's names, once": row("tools: [codebase, editFiles]\n", "4:9", /codebase and editFiles/),
    blank: row("tools:\n", "4:1", /starts with no tools/),
  },
});
