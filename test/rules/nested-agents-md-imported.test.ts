import { BRIDGED, GUIDE, ruleCases } from "../support/rule-cases.ts";

const MONOREPO = { ...BRIDGED, "pkg/AGENTS.md": "Weights are in grams.\n" };
const BRIDGE = "# CLAUDE.md\n\n@AGENTS.md\n";

ruleCases("nested-agents-md-imported", {
  silent: {
    "a CLAUDE.md beside it": { ...MONOREPO, "pkg/CLAUDE.md": BRIDGE },
    "an import from the root": { ...MONOREPO, "CLAUDE.md": "@AGENTS.md @pkg/AGENTS.md\n" },
    "no CLAUDE file above": { "pkg/AGENTS.md": GUIDE },
    "a CLAUDE.md that would be gitignored": { ...MONOREPO, ".gitignore": "*/CLAUDE.md\n" },
    "a symlink to the root's": { ...BRIDGED, "pkg/AGENTS.md": { symlink: "../AGENTS.md" } },
    "an agent's own folder": { ...BRIDGED, ".codex/AGENTS.md": GUIDE, "pkg/.agents/AGENTS.md": GUIDE },
    "a plugin's subagents and commands, of which a CLAUDE.md would be one": {
      ...BRIDGED,
      ".claude-plugin/plugin.json": '{ "name": "kit" }',
      "agents/AGENTS.md": GUIDE,
      "commands/git/AGENTS.md": GUIDE,
    },
    "a template": { ...BRIDGED, "app-template/AGENTS.md": "Weights are in grams.\n" },
    "a guide that is opened on demand": { ...MONOREPO, "AGENTS.md": "For weights, open `pkg/AGENTS.md`.\n" },
    "the same in Japanese": { ...MONOREPO, "AGENTS.md": "重さはpkg/AGENTS.mdを参照。\r\n" },
    "one that a command names": { ...MONOREPO, ".claude/commands/weigh.md": "Follow @pkg/AGENTS.md.\n" },
    "text that a scoped rule brings": {
      ...MONOREPO,
      ".claude/rules/pkg.md": "---\npaths: [pkg/**]\n---\n\nWeights are in grams.\n",
    },
    "a pointer to the root's guide": { ...MONOREPO, "pkg/AGENTS.md": "See [the guide](../AGENTS.md).\n" },
    "a skill's own files": {
      ...BRIDGED,
      "skills/ship/SKILL.md": "---\nname: ship\ndescription: Ships.\n---\nShip.\n",
      "skills/ship/AGENTS.md": GUIDE,
    },
    "the config's payloadDirs": { files: MONOREPO, config: { payloadDirs: ["pkg"] } },
    "the config's ignore": { files: MONOREPO, config: { ignore: ["pkg/**"] } },
  },
  reports: {
    "a package": {
      files: MONOREPO,
      at: "pkg/AGENTS.md:1:1",
      says: /never reads this file/,
      fixed: { "pkg/CLAUDE.md": BRIDGE },
    },
    "a site's pages, among which a new file might be published": {
      files: { ...MONOREPO, "pkg/index.md": "# Welcome\n" },
      at: "pkg/AGENTS.md:1:1",
      says: /exclude the new file/,
      unsafely: { "pkg/CLAUDE.md": BRIDGE },
    },
    "only unsafely where the root has no bridge": {
      files: { "CLAUDE.md": GUIDE, "pkg/AGENTS.md": "Weights are in grams.\n" },
      at: "pkg/AGENTS.md:1:1",
      says: /never reads this file/,
      unsafely: { "pkg/CLAUDE.md": BRIDGE },
    },
    "a guide whose name stands only in a URL, a comment, or a guide further down": {
      files: {
        ...MONOREPO,
        "AGENTS.md": "See https://example.com/pkg/AGENTS.md.\n<!-- pkg/AGENTS.md -->\n",
        "pkg/sub/CLAUDE.md": "See ../AGENTS.md.\n",
      },
      at: "pkg/AGENTS.md:1:1",
      says: /never reads this file/,
      fixed: { "pkg/CLAUDE.md": BRIDGE },
    },
    "a package whose name is as short as a language's": {
      files: { ...BRIDGED, "packages/ui/AGENTS.md": "Use pixels.\n" },
      at: "packages/ui/AGENTS.md:1:1",
      says: /the line @AGENTS.md.$/,
      fixed: { "packages/ui/CLAUDE.md": BRIDGE },
    },
    "tests/, which is no payload": {
      files: { ...BRIDGED, "tests/AGENTS.md": "Mock nothing.\n" },
      at: "tests/AGENTS.md:1:1",
      says: /CLAUDE.md beside it/,
      fixed: { "tests/CLAUDE.md": BRIDGE },
    },
    "an empty CLAUDE.md, which is filled": {
      files: { ...MONOREPO, "pkg/CLAUDE.md": "" },
      at: "pkg/AGENTS.md:1:1",
      says: /never/,
      fixed: { "pkg/CLAUDE.md": "@AGENTS.md\n" },
    },
    "no fix that would clash on macOS": {
      files: { ...MONOREPO, "pkg/claude.md": "A page.\n" },
      at: "pkg/AGENTS.md:1:1",
      says: /one file with claude.md/,
    },
  },
});
