import { defineAgent } from "../../loading/define-agent.ts";
import { skillLoader } from "../../loading/definitions/loader.ts";
import { DESCRIPTION, REQUIRED } from "../../loading/definitions/table.ts";
import { instructionLoader } from "../../loading/instructions.ts";
import type { Descriptor } from "../../model/descriptor.ts";
import type { AgentModel } from "../../model/project.ts";

const descriptor: Descriptor = {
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

/** From docs/src/ai/skills.md, which does not say what becomes of invalid YAML or of a description that is too long. */
const skills = skillLoader(descriptor, {
  from: "start",
  search: { maxDepth: 1 },
  twins: "both",
  fields: { name: { ...REQUIRED, max: 64, refuses: ["not-lower-case"] }, description: DESCRIPTION },
});

export const zed: AgentModel = defineAgent(
  descriptor,
  instructionLoader(descriptor, {
    searches: [{ names: descriptor.guides, from: "start", takes: "first" }],
    whySkipped: () => ({ cause: "not-at-top" }),
  }),
  skills,
);
