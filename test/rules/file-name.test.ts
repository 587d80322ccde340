import { CODER, GUIDE, NOTES, ruleCases, subagentFile } from "../support/rule-cases.ts";

const SKILL = "---\ndescription: Ships.\n---\nShip.\n";
const renamed = (from, to, text, says) => ({
  files: { [from]: text },
  at: `${from}:1:1`,
  says,
  unsafely: { [from]: null, [to]: text },
});

ruleCases("file-name", {
  silent: {
    "a page about agents": { "docs/agents.md": "# Sales agents\n" },
    "a file that is imported": { "CLAUDE.md": "@agents.md\n", "agents.md": GUIDE },
    "a skill's other files": {
      ".claude/skills/ship/SKILL.md": SKILL,
      ".claude/skills/ship/examples/skill.md": "An example.\n",
    },
  },
  reports: {
    "claude.md": renamed("claude.md", "CLAUDE.md", NOTES, /On Linux.*git mv claude.md CLAUDE.md/),
    "Agents.md, rather than the import of its right name": {
      files: { "Agents.md": GUIDE, "CLAUDE.md": "@AGENTS.md\n" },
      at: "Agents.md:1:1",
      says: /must be AGENTS.md/,
      unsafely: { "Agents.md": null, "AGENTS.md": GUIDE },
    },
    "for Codex alone": {
      ...renamed("agents.md", "AGENTS.md", GUIDE, /Codex never reads/),
      config: { agents: ["codex"] },
    },
    "in .claude": renamed(".claude/Claude.md", ".claude/CLAUDE.md", NOTES, /letter case/),
    "skill.md": renamed(".claude/skills/ship/skill.md", ".claude/skills/ship/SKILL.md", SKILL, /SKILL.md/),
    ".MD": renamed(".claude/agents/coder.MD", CODER, subagentFile(""), /only \.md files/),
    ".mdc": renamed(".claude/rules/sql.mdc", ".claude/rules/sql.md", "Name constraints.\n", /only \.md files/),
    ".mcp.json in .claude": renamed(".claude/.mcp.json", ".mcp.json", '{ "mcpServers": {} }', /beside \.claude/),
    "beside the right name, with no fix": {
      files: { "CLAUDE.md": NOTES, "claude.md": "More.\n" },
      at: "claude.md:1:1",
      says: /Move its text/,
    },
    "a rule that links to an .mdc": {
      files: { ".claude/rules/a.md": { symlink: "../../docs/a.mdc" }, "docs/a.mdc": "A.\n" },
      at: ".claude/rules/a.md:1:1",
      says: /symlink's target/,
    },
  },
});
