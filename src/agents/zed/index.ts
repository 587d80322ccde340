import { isMissed } from "../../loading/guides/missed.ts";
import { instructionLoader } from "../../loading/instructions.ts";
import { AGENTS_MD } from "../../loading/names.ts";
import { filesIn } from "../../loading/walk.ts";
import { defineAgent } from "../../model/agent.ts";
import type { Fact } from "../../model/losses/index.ts";
import type { AgentModel, Project } from "../../model/project.ts";
import { childOf } from "../../snapshot/paths.ts";
import { descriptor } from "./descriptor.ts";
import { skills } from "./skills.ts";

const NAMES = descriptor.guides;

export const zed: AgentModel = defineAgent(
  descriptor,
  instructionLoader(descriptor, {
    searches: [{ names: NAMES, from: "start", takes: "first" }],
    whySkipped: () => ({ cause: "not-at-top" }),
  }),
  {
    losses: { "agents-md-unread": agentsMdLosses },
  },
  skills,
);

function* agentsMdLosses(project: Project): Generator<Fact<"agents-md-unread">> {
  for (const start of project.startDirs) {
    const guide = childOf(start, AGENTS_MD);
    const [winner] = filesIn(project.snapshot, start, NAMES);
    if (winner === undefined || !project.snapshot.read(winner) || !isMissed(project, zed.id, { guide, start }))
      continue;
    // The other names belong to other agents, which still need their files.
    const first = childOf(start, ".rules");
    yield {
      at: { path: winner },
      data: { why: "outranked", guide, start, freeName: winner === first ? undefined : first },
    };
  }
}
