import { importLoss } from "../../loading/imports/broken.ts";
import { legacyName } from "../../loading/legacy.ts";
import { defineAgent } from "../../model/agent.ts";
import type { AgentModel } from "../../model/project.ts";
import { descriptor } from "./descriptor.ts";
import { instructions, mentionsOf } from "./instructions.ts";
import { skills } from "./skills.ts";

export const amp: AgentModel = defineAgent(
  descriptor,
  {
    instructions,
    imports: (project) => mentionsOf(project).imports,
    losses: {
      "broken-import": (project) => mentionsOf(project).broken.map(importLoss),
      "legacy-place": (project) => legacyName(project, "AGENT.md"),
      unchecked: (project) => mentionsOf(project).unchecked,
    },
  },
  skills,
);
