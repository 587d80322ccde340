export const CODER = ".claude/agents/coder.md";
export const BRIDGED = { "AGENTS.md": "# Guide\n\nRun the tests before you commit.\n", "CLAUDE.md": "@AGENTS.md\n" };

export const subagent = (fields = "") => `---\nname: coder\ndescription: Writes code.\n${fields}---\n\nWrite code.\n`;
