import { LoadList } from "../../loading/load-list.ts";
import { isMissed, startedIn } from "../../loading/missed-agents-md.ts";
import { AGENTS_MD, filesIn } from "../../loading/walk.ts";
import { childOf } from "../../snapshot/paths.ts";
import type { AgentModel, Project, Report } from "../model.ts";

/** Only the first that exists is read, even if it is empty. */
const NAMES = [
  ".rules",
  ".cursorrules",
  ".windsurfrules",
  ".clinerules",
  ".github/copilot-instructions.md",
  "AGENT.md",
  "AGENTS.md",
  "CLAUDE.md",
  "GEMINI.md",
];

export const zed: AgentModel = {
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
  },
  load(snapshot, launch) {
    const list = new LoadList(snapshot, launch);
    const files = filesIn(snapshot, launch.start, NAMES);
    list.addAll(files.slice(0, 1), "loaded");
    list.hideAllButFirst(files);
    return list.finish(NAMES, () => "not at the top of the folder that is opened");
  },
  losses: { "agents-md": agentsMdLosses },
};

function* agentsMdLosses(project: Project): Generator<Report> {
  for (const start of project.startDirs) {
    const path = childOf(start, AGENTS_MD);
    const [winner] = filesIn(project.snapshot, start, NAMES);
    if (winner === undefined || !project.snapshot.read(winner) || !isMissed(project, zed, { path, start })) continue;
    yield {
      path: winner,
      subject: "zed:hides",
      message: `Zed${startedIn(start)} never reads ${path}: it takes only one file, and this one comes first`,
      help: `Move this text into ${path} and delete the file, or make .rules a symlink to ${AGENTS_MD}.`,
      related: [{ path }],
    };
  }
}
