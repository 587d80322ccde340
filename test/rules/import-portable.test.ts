import { ruleCases } from "../support/rule-cases.ts";

const GIT = { "docs/git.md": "Rebase.\n" };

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
  },
  reports: {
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
