import { ruleCases } from "../support/rule-cases.ts";

const GIT = { "docs/git.md": "Rebase.\n" };

const IMPORTING = {
  "CLAUDE.md": "@AGENTS.md\n",
  "AGENTS.md": "# Orchard\n\n@docs/safety.md\n",
  "docs/safety.md": "Wear gloves.\n",
};

ruleCases("import-portable", {
  silent: {
    "a fragment": { ...GIT, "CLAUDE.md": "See @docs/git.md#rebasing.\n" },
    "a personal file": {
      files: { "CLAUDE.local.md": "@../mine.md\n", ".gitignore": "*.local.md\n" },
      untracked: ["CLAUDE.local.md"],
    },
    "an import from within the start directory": {
      files: { "CLAUDE.md": "@pkg/a.md\n", "pkg/a.md": "A.\n" },
      config: { startDirs: ["pkg"] },
    },
    "a generator's list of files to look up": { ...IMPORTING, ".codex/config.toml": "", "rulesync.jsonc": "{}" },
    "an import in AGENTS.md, with no sign of Codex": IMPORTING,
    "an import of a personal file": { ...IMPORTING, ".codex/config.toml": "", ".gitignore": "docs/\n" },
    "an import of a bridge to what Codex has anyway": {
      ".codex/config.toml": "",
      "AGENTS.md": "Be brief.\n",
      "CLAUDE.md": "# CLAUDE.md\n\n@AGENTS.md\n",
      "api/AGENTS.md": "@../CLAUDE.md\n\nUse tabs.\nRun `go vet` first.\n",
      "api/CLAUDE.md": "@AGENTS.md\n",
    },
  },
  reports: {
    "an import whose text would take AGENTS.md past Codex's limit": {
      files: {
        "AGENTS.md": "Prune.\n\n@long.md\n",
        "CLAUDE.md": "@AGENTS.md\n",
        "long.md": "Spray the rows.\n".repeat(2500),
        ".codex/config.toml": "",
      },
      at: "AGENTS.md:3:1",
      says: /past the size limit. Drop the @/,
    },
    "an import of a bridge, by the file that has the text": {
      files: {
        ".codex/config.toml": "",
        "AGENTS.md": "Run `go vet` first.\n\n@api/CLAUDE.md\n",
        "CLAUDE.md": "@AGENTS.md\n",
        "api/AGENTS.md": "Use tabs.\n",
        "api/CLAUDE.md": "@AGENTS.md\n",
      },
      at: "AGENTS.md:3:1",
      says: /^Codex never gets api\/AGENTS.md/,
    },
    "an import in AGENTS.md that agents in use do not expand": {
      files: { ...IMPORTING, ".codex/config.toml": "", "opencode.json": "{}" },
      at: "AGENTS.md:3:1",
      says: /^Codex and OpenCode never get docs\/safety.md/,
    },
    "the same, but for the agent that is told of the file": {
      files: { ...IMPORTING, ".codex/config.toml": "", "opencode.json": '{ "instructions": ["docs/safety.md"] }' },
      at: "AGENTS.md:3:1",
      says: /^Codex never gets/,
    },
    punctuation: {
      files: { ...GIT, "CLAUDE.md": "(See @docs/git.md).\n" },
      at: "CLAUDE.md:1:6",
      says: /before 2.1.339/,
      fixed: { "CLAUDE.md": "(See @docs/git.md ).\n" },
    },
    "an absolute path into the repository": {
      files: { ...GIT, "CLAUDE.md": "@/repo/docs/git.md\n" },
      at: "CLAUDE.md:1:1",
      says: /Write @docs\/git.md/,
    },
    "an absolute path on one machine": {
      files: { "CLAUDE.md": "@/Users/dev/notes.md\n" },
      at: "CLAUDE.md:1:1",
      says: /outside the repository/,
    },
    "a path out of the repository": {
      files: { "CLAUDE.md": "@../shared.md\n" },
      at: "CLAUDE.md:1:1",
      says: /outside the repository/,
    },
    "a start directory": {
      files: { ...GIT, "CLAUDE.md": "@docs/git.md\n", "pkg/a.ts": "" },
      config: { startDirs: [".", "pkg"] },
      at: "CLAUDE.md:1:1",
      says: /Started in pkg/,
    },
  },
});
