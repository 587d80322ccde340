// Pieces of the rules' examples.

export const GUIDE = "# Orchard\n\nRun `make verify` before you commit.\n";
export const NOTES = "# Claude\n\nUse plan mode for migrations.\n";
export const BRIDGED = { "AGENTS.md": GUIDE, "CLAUDE.md": "@AGENTS.md\n" };
export const CODER = ".claude/agents/coder.md";

export function subagentFile(fields: string, head = "name: coder\ndescription: Writes code.\n"): string {
  return `---\n${head}${fields}---\n\nWrite the code.\n`;
}
