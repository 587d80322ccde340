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
    "a flat skill that a command names by its path": {
      ".claude/skills/prune.md": "---\ndescription: Prunes.\n---\nCut.\n",
      ".claude/commands/spring.md": "Read `.claude/skills/prune.md`.\n",
    },
    "a spare copilot-instructions.md": { "copilot-instructions.md": "A.\n", ".github/copilot-instructions.md": "B.\n" },
    "an earlier version of a skill, put away in a subfolder": {
      ".claude/skills/ship/SKILL.md": SKILL,
      ".claude/skills/old/ship/SKILL.md": SKILL,
    },
    "a plugin's skill in a subfolder, which its command has read": {
      ".claude-plugin/plugin.json": '{ "name": "kit" }',
      "commands/ship-ja.md": "---\ndescription: Ships.\n---\nFollow $CLAUDE_PLUGIN_ROOT/skills/ja/ship/SKILL.md\n",
      "skills/ja/ship/SKILL.md": SKILL,
    },
    "a page about agents": { "docs/agents.md": "# Sales agents\n" },
    "a file that is imported": { "CLAUDE.md": "@agents.md\n", "agents.md": GUIDE },
    "a skill's other files": {
      ".claude/skills/ship/SKILL.md": SKILL,
      ".claude/skills/ship/examples/skill.md": "An example.\n",
    },
    "pages among the skills": {
      ".claude/skills/README.md": SKILL,
      ".claude/skills/conventions.md": "What all skills share.\n",
      ".claude/skills/_archive/ship/SKILL.md": SKILL,
    },
    "a deep skill that a link brings up": {
      ".claude/skills/ops/ship/SKILL.md": SKILL,
      ".claude/skills/ship": { symlink: "ops/ship" },
    },
    "a deep skill for an agent that finds it": { ".agents/skills/ops/ship/SKILL.md": SKILL },
    "deep skills that their plugin lists": {
      "kit/.claude-plugin/plugin.json": '{ "name": "kit", "skills": ["./skills/ops/ship"] }',
      "kit/skills/ops/ship/SKILL.md": SKILL,
      "kit/skills/ops/retired/SKILL.md": SKILL,
    },
    "a workflow's prompt in .github/skills": { ".github/skills/triage.md": SKILL },
    "a README in a misnamed folder": { ".claude/agent/README.md": "# Notes\n" },
  },
  reports: {
    "copilot-instructions.md at the root, with the links to it and from it": {
      files: {
        "copilot-instructions.md": "See [rows](docs/rows.md), or `cat ./docs/rows.md`.\n",
        "docs/rows.md": "",
        "README.md": "Read [this](copilot-instructions.md).\n",
      },
      at: "copilot-instructions.md:1:1",
      says: /Copilot never reads this file/,
      unsafely: {
        "copilot-instructions.md": null,
        ".github/copilot-instructions.md": "See [rows](../docs/rows.md), or `cat ./docs/rows.md`.\n",
        "README.md": "Read [this](.github/copilot-instructions.md).\n",
      },
    },
    "a skill in a group, whose script a guide names": {
      files: {
        ".claude/skills/farm/prune/SKILL.md": "---\ndescription: Prunes.\n---\nRun `./cut.sh`.\n",
        ".claude/skills/farm/prune/cut.sh": "true\n",
        "CLAUDE.md": "Run `.claude/skills/farm/prune/cut.sh`.\n",
      },
      at: ".claude/skills/farm/prune/SKILL.md:1:1",
      says: /must be directly/,
      unsafely: {
        ".claude/skills/farm/prune/SKILL.md": null,
        ".claude/skills/farm/prune/cut.sh": null,
        ".claude/skills/prune/SKILL.md": "---\ndescription: Prunes.\n---\nRun `./cut.sh`.\n",
        ".claude/skills/prune/cut.sh": "true\n",
        "CLAUDE.md": "Run `.claude/skills/prune/cut.sh`.\n",
      },
    },
    "a flat skill": renamed(".claude/skills/ship.skill.md", ".claude/skills/ship/SKILL.md", SKILL, /must be a folder/),
    "a skill in a README": renamed(
      ".claude/skills/ship/README.md",
      ".claude/skills/ship/SKILL.md",
      SKILL,
      /must be SKILL.md/,
    ),
    "a skill beside the skills": renamed(".claude/ship/SKILL.md", ".claude/skills/ship/SKILL.md", SKILL, /directly in/),
    "an untracked file": { ...renamed("claude.md", "CLAUDE.md", NOTES, /`mv -n claude.md/), untracked: ["claude.md"] },
    "a singular folder": renamed(".claude/agent/coder.md", CODER, subagentFile(""), /called agents, not agent/),
    "a skill that stands too deep, with its files": {
      files: { ".claude/skills/ops/ship/SKILL.md": SKILL, ".claude/skills/ops/ship/run.sh": "true\n" },
      at: ".claude/skills/ops/ship/SKILL.md:1:1",
      says: /Move .claude\/skills\/ops\/ship to .claude\/skills\/ship/,
      unsafely: {
        ".claude/skills/ops/ship/SKILL.md": null,
        ".claude/skills/ops/ship/run.sh": null,
        ".claude/skills/ship/SKILL.md": SKILL,
        ".claude/skills/ship/run.sh": "true\n",
      },
    },
    "a shared skill, once, where it really is": {
      files: { ".agents/skills/ship/skill.md": SKILL, ".claude/skills": { symlink: "../.agents/skills" } },
      at: ".agents/skills/ship/skill.md:1:1",
      says: /Codex and Claude Code never read/,
      unsafely: { ".agents/skills/ship/skill.md": null, ".agents/skills/ship/SKILL.md": SKILL },
    },
    "a plugin's flat skill": {
      files: { "kit/.claude-plugin/plugin.json": '{ "name": "kit" }', "kit/skills/ship.md": SKILL },
      at: "kit/skills/ship.md:1:1",
      says: /must be a folder/,
      unsafely: { "kit/skills/ship.md": null, "kit/skills/ship/SKILL.md": SKILL },
    },
    "a command in TOML": {
      files: { ".claude/commands/ship.toml": 'prompt = "Ship."\n' },
      at: ".claude/commands/ship.toml:1:1",
      says: /Write it as a .md file/,
    },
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
