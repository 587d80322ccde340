import type { Descriptor } from "../../model/descriptor.ts";

export const descriptor: Descriptor = {
  id: "zed",
  name: "Zed",
  evidence: {
    level: "documented",
    source: "zed-industries/zed: docs/src/ai/instructions.md @0a5e271",
    date: "2026-12-25",
  },
  support: {
    reads: "one file in the folder that is opened: .rules and five other names come before AGENTS.md",
    imports: "none known",
    limit: "none known",
    skills: "the folder that is opened; 1 deep",
  },
  signs: [".rules", ".zed/"],
  skills: { folders: [".agents/skills"], heedsManual: true, evidence: "documented" },
  // Only the first that exists is read, even if it is empty.
  guides: [
    ".rules",
    ".cursorrules",
    ".windsurfrules",
    ".clinerules",
    ".github/copilot-instructions.md",
    "AGENT.md",
    "AGENTS.md",
    "CLAUDE.md",
    "GEMINI.md",
  ],
};
