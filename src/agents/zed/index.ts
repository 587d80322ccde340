import { LoadList } from "../../loading/load-list.ts";
import { isMissed, startedIn } from "../../loading/missed-agents-md.ts";
import { AGENTS_MD } from "../../loading/names.ts";
import { filesIn } from "../../loading/walk.ts";
import { defineAgent } from "../../model/agent.ts";
import type { AgentModel, Project } from "../../model/project.ts";
import type { Report } from "../../model/report.ts";
import { childOf } from "../../snapshot/paths.ts";
import { descriptor } from "./descriptor.ts";

const NAMES = descriptor.guides;

export const zed: AgentModel = defineAgent(descriptor, {
  instructions(snapshot, launch) {
    const list = new LoadList(snapshot, launch);
    const files = filesIn(snapshot, launch.start, NAMES);
    list.addAll(files.slice(0, 1), "loaded");
    list.hideAllButFirst(files);
    return list.finish(NAMES, () => ({ cause: "not-at-top" }));
  },
  reports: { "agents-md": agentsMdLosses },
});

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
