// Any agent can be left out of what the others get, so no model has to say that itself.

import type { AgentModel, Loader } from "../../model/project.ts";
import { driftedGuides } from "./guides.ts";
import { missedSkills } from "./missed-skills.ts";
import { unsharedLosses } from "./move-guide.ts";
import { driftedCopies, unguardedSkills } from "./skills.ts";

export function withSharing(agent: AgentModel): AgentModel {
  const losses: Loader["losses"] = {
    ...agent.loader.losses,
    "guide-not-shared": (project) => unsharedLosses(project, agent.id),
    "guide-copy-drifted": (project) => driftedGuides(project, agent),
    "skills-not-shared": (project) => missedSkills(project, agent),
    "skill-unguarded": (project) => unguardedSkills(project, agent),
    "skill-copy-drifted": (project) => driftedCopies(project, agent),
  };
  return { ...agent, loader: { ...agent.loader, losses } };
}
