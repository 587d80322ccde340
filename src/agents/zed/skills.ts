import { skillLoader } from "../../loading/definitions/loader.ts";
import { DESCRIPTION, REQUIRED } from "../../loading/definitions/table.ts";
import { descriptor } from "./descriptor.ts";

/** From docs/src/ai/skills.md, which does not say what becomes of invalid YAML or of a description that is too long. */
export const skills = skillLoader(descriptor, {
  from: "start",
  search: { maxDepth: 1 },
  twins: "both",
  fields: { name: { ...REQUIRED, max: 64, refuses: ["not-lower-case"] }, description: DESCRIPTION },
});
