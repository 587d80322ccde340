import { skillLoader } from "../../loading/definitions/loader.ts";
import { MAX_SKILL_DEPTH } from "../../loading/definitions/skill-files.ts";
import { descriptor } from "./descriptor.ts";

/** The docs do not say what Cursor does with a skill that has a mistake, so each counts as loaded. */
export const skills = skillLoader(descriptor, {
  from: "above",
  search: { maxDepth: MAX_SKILL_DEPTH },
  twins: "first",
  isUnjudged: true,
  fields: { name: {}, description: {} },
  entry: (name, description, path) => `- ${name}: ${description} (${path})\n`,
});
