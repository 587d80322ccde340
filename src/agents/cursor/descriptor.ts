import type { Descriptor } from "../../model/descriptor.ts";

export const PLUGIN_MANIFEST = ".cursor-plugin/plugin.json";

export const descriptor: Descriptor = {
  id: "cursor",
  name: "Cursor",
  evidence: {
    level: "reported",
    source: "https://cursor.com/docs/rules, mostly as others quote it",
    date: "2026-12-25",
  },
  support: {
    reads: "AGENTS.md, CLAUDE.md and .cursor/rules/*.mdc; deeper ones later",
    imports: "none known",
    limit: "none known",
    skills: "the start and above; any depth",
  },
  signs: [".cursor/", ".cursorrules"],
  nestedSigns: [".cursor/rules/"],
  scopeKeys: ["globs"],
  guides: ["AGENTS.md", "CLAUDE.md", ".cursorrules"],
  plugins: { manifest: PLUGIN_MANIFEST, marketplace: ".cursor-plugin/marketplace.json" },
  skills: {
    folders: [".cursor/skills", ".agents/skills", ".claude/skills", ".codex/skills"],
    heedsManual: true,
    evidence: "reported",
  },
};
