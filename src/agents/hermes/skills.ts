import { skillLoader } from "../../loading/definitions/loader.ts";
import { MAX_SKILL_DEPTH } from "../../loading/definitions/skill-files.ts";
import { truncated } from "../../text/text.ts";
import { descriptor } from "./descriptor.ts";

const MAX_DESCRIPTION_LENGTH = 60;

/** As after `hermes skills trust`. It has no use for valid YAML, and cuts nearly every description, so nothing is reported. */
export const skills = skillLoader(descriptor, {
  from: "root",
  search: { maxDepth: MAX_SKILL_DEPTH },
  twins: "first",
  isUnjudged: true,
  fields: { name: {}, description: {} },
  refine: ({ description }) => ({ description: truncated(description.trim(), MAX_DESCRIPTION_LENGTH) }),
  entry: (name, description) => `- ${name}: ${description}\n`,
});
