import { defineAgent } from "../../loading/define-agent.ts";
import { skillLoader } from "../../loading/definitions/loader.ts";
import { MAX_SKILL_DEPTH } from "../../loading/definitions/skill-files.ts";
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

/** The docs do not say what Cursor does with a skill that has a mistake, so each counts as loaded. */
const skills = skillLoader(descriptor, {
  from: "above",
  search: { maxDepth: MAX_SKILL_DEPTH },
  twins: "first",
  isUnjudged: true,
  fields: { name: {}, description: {} },
  entry: (name, description, path) => `- ${name}: ${description} (${path})\n`,
});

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
