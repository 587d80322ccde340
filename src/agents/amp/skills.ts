import { skillLoader } from "../../loading/definitions/loader.ts";
import { DESCRIPTION, REQUIRED } from "../../loading/definitions/table.ts";
import { descriptor } from "./descriptor.ts";

export const skills = skillLoader(descriptor, {
  from: "above",
  search: { maxDepth: 5, ignoresCase: true },
  twins: "first",
  unreadable: "skipped",
  fields: { name: { ...REQUIRED, max: 64, refuses: ["not-lower-case"] }, description: DESCRIPTION },
});
