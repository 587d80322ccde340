import { BRIDGED, GUIDE, NOTES, ruleCases } from "../support/rule-cases.ts";

const local = (text) => ({
  files: { "AGENTS.md": GUIDE, ".gitignore": "*.local.md\n", "CLAUDE.local.md": text },
  untracked: ["CLAUDE.local.md"],
});
const withBridge = local("Mine.\n");

ruleCases("no-shadowing-local-md", {
  silent: {
    "a CLAUDE.md that imports it for everyone": { ...withBridge, files: { ...withBridge.files, ...BRIDGED } },
    "a file above a repository that has its own": { ...BRIDGED, "../CLAUDE.md": NOTES },
  },
  reports: {
    "a personal file": {
      ...local("Mine.\n"),
      at: "CLAUDE.local.md:1:1",
      says: /On this machine.*this file hides it/,
      unsafely: { "CLAUDE.local.md": "@AGENTS.md\n\nMine.\n", "CLAUDE.md": "# CLAUDE.md\n\n@AGENTS.md\n" },
    },
    "a file above the repository": {
      files: { "AGENTS.md": GUIDE, "../CLAUDE.md": NOTES },
      at: "AGENTS.md:1:1",
      says: /\.\.\/CLAUDE.md, above the repository/,
    },
  },
});
