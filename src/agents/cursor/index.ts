import { defineAgent } from "../../loading/define-agent.ts";
import { instructionLoader } from "../../loading/instructions.ts";
import { legacyName } from "../../loading/misplaced.ts";
import { AGENTS_MD } from "../../loading/names.ts";
import type { AgentModel } from "../../model/project.ts";
import { descriptor } from "./descriptor.ts";
import { hookDialect } from "./hooks.ts";
import { plugins } from "./plugins.ts";
import { powerTable } from "./powers.ts";
import { CURSOR_RULES, scopeLosses } from "./rules.ts";
import { serverDialect } from "./servers.ts";
import { skills } from "./skills.ts";

export const cursor: AgentModel = defineAgent(
  descriptor,
  instructionLoader(descriptor, {
    searches: [
      { names: [AGENTS_MD, "CLAUDE.md"], from: "root" },
      { names: [".cursorrules"], from: "root", reason: { cause: "legacy" } },
      { names: [AGENTS_MD], rules: [CURSOR_RULES], from: "above", later: true },
    ],
    listed: [".cursorrules"],
  }),
  {
    hookDialect,
    serverDialect,
    powerTable,
    losses: {
      ...scopeLosses,
      "legacy-place": (project) => legacyName(project, ".cursorrules"),
    },
  },
  skills,
  plugins,
);
