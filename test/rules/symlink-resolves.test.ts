import { readlinkSync } from "node:fs";
import { expect, test } from "vitest";
import { Repo } from "../support/repo.ts";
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
    "a link of the team's own in an agent's folder": { ".claude/notes/latest": { symlink: "gone" } },
    "a link that is no instruction file": { "docs/latest": { symlink: "gone" } },
  },
  reports: {
    "a link to a skill that was committed as text": {
      files: {
        ".agents/skills/ship/SKILL.md": "---\ndescription: Ships.\n---\n",
        ".claude/skills/ship": "../../.agents/skills/ship",
      },
      at: ".claude/skills/ship:1:1",
      says: /not a symlink, but plain text/,
    },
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
    "a link that Gemini CLI imports": {
      files: { "GEMINI.md": "@notes.md\n", "notes.md": { symlink: "gone.md" } },
      at: "notes.md:1:1",
      says: /gone.md/,
    },
    "the folder of subagents": {
      files: { ".claude/agents": { symlink: "gone" } },
      at: ".claude/agents:1:1",
      says: /gone/,
    },
    "an imported link": {
      files: { "CLAUDE.md": "@notes.md\n", "notes.md": { symlink: "gone.md" } },
      at: "notes.md:1:1",
      says: /gone.md/,
    },
  },
});

test("a link that git has checked out as text is reported, and the advice cures it", () => {
  const repo = Repo.create({ staged: { "AGENTS.md": GUIDE, "CLAUDE.md": { symlink: "AGENTS.md" } } });
  repo.git("config", "core.symlinks", "false");
  repo.write({ "CLAUDE.md": null });
  repo.git("checkout", "--", "CLAUDE.md");
  expect(repo.json().findings).toMatchObject([{ rule: "symlink-resolves", path: "CLAUDE.md", fix: null }]);

  for (const [, advice] of repo.json().findings[0].help.matchAll(/`git (.+?)`/g)) repo.git(...advice.split(" "));
  expect(readlinkSync(repo.path("CLAUDE.md"))).toBe("AGENTS.md");
  expect(repo.json().findings).toEqual([]);
});
