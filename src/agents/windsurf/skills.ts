import { skillLoader } from "../../loading/definitions/loader.ts";
import { descriptor } from "./descriptor.ts";

/** The docs do not say what Windsurf does with a skill that has a mistake, so each counts as loaded. */
export const skills = skillLoader(descriptor, {
  from: "above",
  search: { maxDepth: 1 },
  twins: "first",
  isUnjudged: true,
  fields: { name: {}, description: {} },
});
