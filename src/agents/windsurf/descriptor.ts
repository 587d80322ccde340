import type { Descriptor } from "../../model/descriptor.ts";

export const descriptor: Descriptor = {
  id: "windsurf",
  name: "Windsurf",
  evidence: { level: "documented", source: "https://docs.devin.ai/cli/extensibility/rules", date: "2026-12-25" },
  support: {
    reads: "AGENTS.md, AGENTS.local.md, AGENT.md, CLAUDE.md, .devin/rules and .windsurf/rules; deeper ones later",
    imports: "none known",
    limit: "12,000 characters a rule in Cascade, as others report",
    skills: "the start and above; 1 deep",
  },
  signs: [".windsurf/", ".windsurfrules", ".devin/"],
  skills: { folders: [".windsurf/skills", ".agents/skills"], heedsManual: false, evidence: "documented" },
  // It belongs to DeepWiki.
  falseSigns: [".devin/wiki.json"],
  nestedSigns: [".windsurf/rules/", ".devin/rules/"],
  scopeKeys: ["globs"],
  guides: ["AGENTS.md", "AGENT.md", "CLAUDE.md", ".windsurfrules"],
  alsoReads: [".cursor/rules/"],
  personal: ["AGENTS.local.md"],
};
