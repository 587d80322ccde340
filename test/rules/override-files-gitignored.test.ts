import { ruleCases } from "../support/rule-cases.ts";

const mine = (path, more = {}) => ({ files: { [path]: "{}\n", ...more }, untracked: [path] });
const ALL = "AGENTS.local.md\nAGENTS.override.md\nCLAUDE.local.md\n**/.claude/settings.local.json\n";
const RULER = "# START Ruler Generated Files\n/CLAUDE.md\n";

ruleCases("override-files-gitignored", {
  silent: {
    "an ignored file": mine("AGENTS.override.md", { ".gitignore": "*.override.md\n" }),
    "a nested .gitignore": mine("pkg/CLAUDE.local.md", { "pkg/.gitignore": "/CLAUDE.local.md\n" }),
    "the user's global excludes": { ...mine("CLAUDE.local.md"), excludes: "CLAUDE.local.md\n" },
    "outside git": { ...mine("CLAUDE.local.md"), isGit: false },
    "a fixture": { "test/fixtures/CLAUDE.local.md": "Data.\n" },
    "always, with every pattern": { files: { ".gitignore": ALL }, config: { preset: "strict" } },
  },
  reports: {
    "no .gitignore": {
      ...mine("CLAUDE.local.md"),
      at: "CLAUDE.local.md:1:1",
      says: /does not ignore/,
      fixed: { ".gitignore": "CLAUDE.local.md\n" },
    },
    "settings at any depth": {
      ...mine("pkg/.claude/settings.local.json", { ".gitignore": ".claude/settings.local.json\r\n" }),
      at: "pkg/.claude/settings.local.json:1:1",
      says: /\*\*\/\.claude/,
      fixed: { ".gitignore": ".claude/settings.local.json\r\n**/.claude/settings.local.json\r\n" },
    },
    "no final newline": {
      ...mine("AGENTS.local.md", { ".gitignore": "dist" }),
      at: "AGENTS.local.md:1:1",
      says: /ignore/,
      fixed: { ".gitignore": "dist\nAGENTS.local.md" },
    },
    "below a generator's block": {
      ...mine("AGENTS.local.md", { ".gitignore": `${RULER}# END Ruler Generated Files\n` }),
      at: "AGENTS.local.md:1:1",
      says: /ignore/,
      fixed: { ".gitignore": `${RULER}# END Ruler Generated Files\nAGENTS.local.md\n` },
    },
    "above a block that has no end": {
      ...mine("AGENTS.local.md", { ".gitignore": `dist\n${RULER}` }),
      at: "AGENTS.local.md:1:1",
      says: /ignore/,
      fixed: { ".gitignore": `dist\nAGENTS.local.md\n${RULER}` },
    },
    "no fix that a nested negation would defeat": {
      ...mine("pkg/AGENTS.local.md", { "pkg/.gitignore": "!AGENTS.local.md\n" }),
      at: "pkg/AGENTS.local.md:1:1",
      says: /ignore/,
    },
    "a tracked file, which stays tracked": {
      files: { "it's/CLAUDE.local.md": "Mine.\n" },
      at: "it's/CLAUDE.local.md:1:1",
      says: /git rm --cached "it's\/CLAUDE.local.md"/,
      fixed: { ".gitignore": "CLAUDE.local.md\n" },
    },
    "an override that is the team's only guide": {
      files: { "AGENTS.override.md": "Use pnpm.\n" },
      config: { agents: ["codex"] },
      at: "AGENTS.override.md:1:1",
      says: /git mv AGENTS.override.md AGENTS.md/,
      unsafely: { "AGENTS.override.md": null, "AGENTS.md": "Use pnpm.\n" },
    },
    "an override in a package, which may be the team's": {
      ...mine("[id]/AGENTS.override.md"),
      at: "[id]/AGENTS.override.md:1:1",
      says: /If it is the team's/,
      unsafely: { ".gitignore": "/\\[id]/AGENTS.override.md\n" },
    },
    "the files option": {
      ...mine("notes.mine.md"),
      config: { rules: { "override-files-gitignored": ["error", { files: ["*.mine.md"] }] } },
      at: "notes.mine.md:1:1",
      says: /ignore/,
      fixed: { ".gitignore": "*.mine.md\n" },
    },
    "always, whatever the user's excludes say": {
      files: { "a.txt": "" },
      excludes: ALL,
      config: { preset: "strict" },
      at: ".gitignore:1:1",
      says: /does not list/,
      fixed: { ".gitignore": ALL },
    },
  },
});
