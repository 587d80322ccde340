import { legacyName } from "../../loading/legacy.ts";
import { LoadList } from "../../loading/load-list.ts";
import { AGENTS_MD } from "../../loading/names.ts";
import { addRules } from "../../loading/scopes/folders.ts";
import { filesIn, laterDirectories } from "../../loading/walk.ts";
import { defineAgent } from "../../model/agent.ts";
import type { AgentModel } from "../../model/project.ts";
import { chainTo, ROOT } from "../../snapshot/paths.ts";
import { descriptor } from "./descriptor.ts";
import { CURSOR_RULES, scopeLosses } from "./rules.ts";
import { skills } from "./skills.ts";

export const cursor: AgentModel = defineAgent(
  descriptor,
  {
    instructions(snapshot, launch) {
      const list = new LoadList(snapshot, launch);
      list.addAll(filesIn(snapshot, ROOT, [AGENTS_MD, "CLAUDE.md"]), "loaded");
      list.add(".cursorrules", "loaded", { reason: { cause: "legacy" } });
      for (const directory of chainTo(launch.start)) {
        list.addAll(filesIn(snapshot, directory, [AGENTS_MD]), "loaded");
        addRules(list, snapshot, launch, CURSOR_RULES, { directory, status: "loaded", base: directory });
      }
      for (const directory of laterDirectories(snapshot, launch, [AGENTS_MD, `${CURSOR_RULES.path}/`])) {
        list.addAll(filesIn(snapshot, directory, [AGENTS_MD]), "later");
        addRules(list, snapshot, launch, CURSOR_RULES, { directory, status: "later", base: directory });
      }
      return list.finish([".cursorrules"]);
    },
    losses: {
      ...scopeLosses,
      "legacy-place": (project) => legacyName(project, ".cursorrules"),
    },
  },
  skills,
);
