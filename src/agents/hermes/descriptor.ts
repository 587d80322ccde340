import type { Descriptor } from "../../model/descriptor.ts";

export const descriptor: Descriptor = {
  id: "hermes",
  name: "Hermes",
  evidence: {
    level: "source",
    source:
      "NousResearch/hermes-agent: agent/prompt_builder.py @0006718, agent/subdirectory_hints.py @0081f93, tools/threat_patterns.py @9359e92 and @00fd54f (branches unknown)",
    date: "2026-12-25",
  },
  support: {
    reads: "the first kind with text: .hermes.md, the AGENTS.md chain, CLAUDE.md, Cursor's rules; deeper ones later",
    imports: "none",
    limit: "20,000 characters, or more with a large model; 32,000 for a deeper file",
    skills: "the root only, after `hermes skills trust`; any depth",
  },
  signs: [".hermes.md", "HERMES.md", ".hermes/skills/"],
  guides: ["AGENTS.md", "CLAUDE.md", ".cursorrules"],
  skills: { folders: [".hermes/skills", ".agents/skills"], heedsManual: false, evidence: "source" },
  alsoReads: [".cursor/rules/"],
  personal: ["AGENTS.override.md"],
};
