import { GUIDE, ruleCases } from "../support/rule-cases.ts";

const BRIDGE = "# CLAUDE.md\n\n@AGENTS.md\n";

ruleCases("agents-md-fallback", {
  silent: {
    "a CLAUDE.md that would be gitignored": { "AGENTS.md": GUIDE, ".gitignore": "CLAUDE.md\n" },
    "a team of another agent": { "AGENTS.md": GUIDE, ".codex/config.toml": "" },
    "the same, with a link that an installer left for Claude Code": {
      "AGENTS.md": GUIDE,
      ".agents/skills/graft/SKILL.md": "---\nname: graft\ndescription: Grafts.\n---\nGo.\n",
      ".claude/skills/graft": { symlink: "../../.agents/skills/graft" },
    },
    "text that a rule brings anyway": { "AGENTS.md": GUIDE, ".claude/rules/all.md": GUIDE },
    "an empty AGENTS.md": { "AGENTS.md": "" },
    "a team that wants no CLAUDE.md": {
      files: { "AGENTS.md": GUIDE },
      config: { rules: { "agents-md-fallback": "off" } },
    },
  },
  reports: {
    "AGENTS.md alone": {
      files: { "AGENTS.md": GUIDE },
      at: "AGENTS.md:1:1",
      says: /fallback.*startDirs.*"off"/,
      fixed: { "CLAUDE.md": BRIDGE },
    },
    "Claude Code beside another agent": {
      files: { "AGENTS.md": GUIDE, ".codex/config.toml": "", ".claude/settings.json": "{}" },
      at: "AGENTS.md:1:1",
      says: /fallback/,
      fixed: { "CLAUDE.md": BRIDGE },
    },
    "only unsafely with the packages that the fix would hide": {
      files: { "AGENTS.md": GUIDE, "pkg/AGENTS.md": "Grams.\n", "vendor/x/AGENTS.md": "Theirs.\n" },
      at: "AGENTS.md:1:1",
      says: /fallback/,
      unsafely: { "CLAUDE.md": BRIDGE, "pkg/CLAUDE.md": BRIDGE },
    },
    "with a second file in .claude": {
      files: { "AGENTS.md": GUIDE, ".claude/AGENTS.md": "More.\n" },
      at: "AGENTS.md:1:1",
      says: /fallback/,
      fixed: { "CLAUDE.md": "# CLAUDE.md\n\n@.claude/AGENTS.md @AGENTS.md\n" },
    },
    "only unsafely where a package cannot have its bridge": {
      files: { "AGENTS.md": GUIDE, "pkg/AGENTS.md": "Grams.\n", ".gitignore": "pkg/CLAUDE.md\n" },
      at: "AGENTS.md:1:1",
      says: /fallback/,
      unsafely: { "CLAUDE.md": BRIDGE },
    },
    "a generator that writes nothing for Claude Code, with no fix": {
      files: { "AGENTS.md": GUIDE, ".ruler/AGENTS.md": GUIDE },
      at: "AGENTS.md:1:1",
      says: /Add Claude Code to the generator's targets/,
    },
    "only unsafely in a workspace": {
      files: { "AGENTS.md": GUIDE, "package.json": '{ "workspaces": ["apps/*"] }', "apps/shop/package.json": "{}" },
      at: "AGENTS.md:1:1",
      says: /workspace's packages in startDirs/,
      unsafely: { "CLAUDE.md": BRIDGE },
    },
    "only unsafely with a workspace below the root": {
      files: {
        "AGENTS.md": GUIDE,
        "web/pnpm-workspace.yaml": "packages: [apps/*]\n",
        "web/apps/shop/package.json": "{}",
      },
      at: "AGENTS.md:1:1",
      says: /workspace's packages in startDirs/,
      unsafely: { "CLAUDE.md": BRIDGE },
    },
    "only unsafely with a start directory": {
      files: { "AGENTS.md": GUIDE, "pkg/a.ts": "" },
      config: { startDirs: [".", "pkg"] },
      at: "AGENTS.md:1:1",
      says: /fallback/,
      unsafely: { "CLAUDE.md": BRIDGE, ".claude/CLAUDE.md": { symlink: "../AGENTS.md" } },
    },
  },
});
