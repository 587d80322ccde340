import { BRIDGED, GUIDE, NOTES, ruleCases } from "../support/rule-cases.ts";

const hiding = (text) => ({ "AGENTS.md": GUIDE, ".claude/CLAUDE.md": text });

ruleCases("no-shadowing-claude-md", {
  silent: {
    "an import of the parent's": hiding("@../AGENTS.md\n"),
    "a symlink": hiding({ symlink: "../AGENTS.md" }),
    "no AGENTS.md": { ".claude/CLAUDE.md": NOTES },
    "an import in the root's CLAUDE.md": { ...hiding(NOTES), ...BRIDGED },
  },
  reports: {
    "no import": {
      files: hiding("Plan.\n"),
      at: ".claude/CLAUDE.md:1:1",
      says: /this file hides it/,
      fixed: { ".claude/CLAUDE.md": "@../AGENTS.md\n\nPlan.\n" },
    },
    "an import from the wrong folder": {
      files: hiding("# Claude\n\n@AGENTS.md\n"),
      at: ".claude/CLAUDE.md:3:1",
      says: /looks for \.claude\/AGENTS.md.*write @\.\.\/AGENTS.md/,
      fixed: { ".claude/CLAUDE.md": "# Claude\n\n@../AGENTS.md\n" },
    },
    "the file that tried, where there are two": {
      files: { ...hiding("@./AGENTS.md\n"), "CLAUDE.md": NOTES },
      at: ".claude/CLAUDE.md:1:1",
      says: /relative/,
      fixed: { ".claude/CLAUDE.md": "@../AGENTS.md\n" },
    },
    "a flattened symlink": {
      files: hiding("../AGENTS.md\n"),
      at: ".claude/CLAUDE.md:1:1",
      says: /not a symlink/,
      fixed: { ".claude/CLAUDE.md": "@../AGENTS.md\n" },
    },
  },
});
