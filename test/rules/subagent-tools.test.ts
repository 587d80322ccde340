import { CODER, ruleCases, subagentFile } from "../support/rule-cases.ts";

const row = (fields, at, says, { fixed, unsafely = fixed } = {}) => {
  const written = (text) => (text === undefined ? {} : { [CODER]: subagentFile(text) });
  return { files: written(fields), at: `${CODER}:${at}`, says, fixed: written(fixed), unsafely: written(unsafely) };
};

ruleCases("subagent-tools", {
  silent: {
    "no tools, on purpose": { [CODER]: subagentFile("tools: []\n") },
    "a tool that may be newer than we are": { [CODER]: subagentFile("tools: Teleport\n") },
    "a server from the user's own settings": { [CODER]: subagentFile("tools: mcp__db__query\n") },
    "a tool that depends on a plugin": { [CODER]: subagentFile("tools: LSP\n") },
  },
  reports: {
    "a wrong key, under which it would then have no tool": row(
      "allowedTools: list_trees, fell_tree\n",
      "4:1",
      /list_trees and fell_tree would be dropped/,
    ),
    "a wrong key, under which it would then lose tools that it asks for": row(
      "allowedTools: Read, mcp__*\n",
      "4:1",
      /mcp__\* would be dropped/,
      { unsafely: "tools: Read, mcp__*\n" },
    ),
    all: row("tools: all\n", "4:8", /refuses to start/, { unsafely: "" }),
    none: row("tools: none\n", "4:8", /for none, write \[\]/),
    "lower case": row("tools: read, bash(git:*)\n", "4:8", /Change it to Read and Bash\(git:\*\)/, {
      fixed: "tools: Read, Bash(git:*)\n",
    }),
    "only a removed tool": row("tools: MultiEdit\n", "4:8", /Change it to Edit/, { unsafely: "tools: Edit\n" }),
    "a Japanese comma": row("tools: Read、Bash\n", "4:8", /refuses/, { unsafely: "tools: Read, Bash\n" }),
    "allowed-tools": row("allowed-tools: Read\n", "4:1", /every tool.*ignores the key allowed-tools/, {
      fixed: "tools: Read\n",
    }),
    "a misspelt key over lower-case names": row("allowed-tools: read, grep\n", "4:1", /every tool/, {
      fixed: "tools: Read, Grep\n",
    }),
    "a misspelt key over a wildcard": row('allowed-tools: "*"\n', "4:1", /ignores the key/, { fixed: "" }),
    "only unsafely, if the subagent would then not start": row("allowed-tools: TodoWrite\n", "4:1", /every tool/, {
      unsafely: "tools: TodoWrite\n",
    }),
    Tools: row("Tools:\n  - Read\n", "4:1", /ignores the key Tools/, { fixed: "tools:\n  - Read\n" }),
    "disallowed-tools": row("disallowed-tools: Write, Edit\n", "4:1", /gets Edit and Write/, {
      fixed: "disallowedTools: Write, Edit\n",
    }),
    "lower case in disallowedTools": row("disallowedTools: [write, Edit]\n", "4:19", /still gets Write/, {
      fixed: "disallowedTools: [Write, Edit]\n",
    }),
    "two misspelt keys, with no fix": {
      ...row("disallowed-tools: Bash\ndisallowed_tools: Write\n", "4:1", /in one disallowedTools field/),
      at: [`${CODER}:4:1`, `${CODER}:5:1`],
    },
    "a star in disallowedTools": row('disallowedTools: "*"\n', "4:18", /keeps all its tools/),
    "a command denied of its only tool": row("tools: Bash\ndisallowedTools: Bash(rm *)\n", "4:8", /takes away all/),
  },
});
