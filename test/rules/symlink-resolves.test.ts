import { GUIDE, ruleCases } from "../support/rule-cases.ts";

const SKILL = { "shared/ship/SKILL.md": "---\ndescription: Ships.\n---\nShip.\n" };

ruleCases("symlink-resolves", {
  silent: {
    "a target that a build makes": { "CLAUDE.md": { symlink: "build/CLAUDE.md" }, ".gitignore": "build/\n" },
    "a link for an agent that is not in use": {
      files: { "CLAUDE.md": { symlink: "gone.md" } },
      config: { agents: ["codex"] },
    },
    "a target outside": { "CLAUDE.md": { symlink: "../shared.md" } },
    "a link that is no instruction file": { "docs/latest": { symlink: "gone" } },
  },
  reports: {
    dangling: { files: { "CLAUDE.md": { symlink: "gone.md" } }, at: "CLAUDE.md:1:1", says: /there is no gone.md/ },
    "an absolute path from someone's machine": {
      files: { "AGENTS.md": GUIDE, "CLAUDE.md": { symlink: "/Users/dev/orchard/AGENTS.md" } },
      at: "CLAUDE.md:1:1",
      says: /leads out of the repository/,
      unsafely: { "CLAUDE.md": { symlink: "AGENTS.md" } },
    },
    "a loop": { files: { "CLAUDE.md": { symlink: "CLAUDE.md" } }, at: "CLAUDE.md:1:1", says: /loop/ },
    "a newline": {
      files: { "AGENTS.md": GUIDE, "CLAUDE.md": { symlink: "AGENTS.md\n" } },
      at: "CLAUDE.md:1:1",
      says: /newline/,
      fixed: { "CLAUDE.md": { symlink: "AGENTS.md" } },
    },
    "the wrong letter case": {
      files: { "AGENTS.md": GUIDE, "CLAUDE.md": { symlink: "agents.md" } },
      at: "CLAUDE.md:1:1",
      says: /Point it at AGENTS.md/,
      fixed: { "CLAUDE.md": { symlink: "AGENTS.md" } },
    },
    "a skill's folder, written from the root": {
      files: { ...SKILL, ".claude/skills/ship": { symlink: "shared/ship" } },
      at: ".claude/skills/ship:1:1",
      says: /relative to the link/,
      fixed: { ".claude/skills/ship": { symlink: "../../shared/ship" } },
    },
    "an imported link": {
      files: { "CLAUDE.md": "@notes.md\n", "notes.md": { symlink: "gone.md" } },
      at: "notes.md:1:1",
      says: /gone.md/,
    },
  },
});
