import { MAX_SKILL_DEPTH } from "../../loading/definitions/skill-files.ts";
import { STRICT_YAML } from "../../loading/frontmatter.ts";
import { headerBy, textOrLine } from "../../loading/skills/fields.ts";
import { skillLoader } from "../../loading/skills/loader.ts";
import { chainTo } from "../../snapshot/paths.ts";
import { descriptor } from "./descriptor.ts";

/** The docs do not say what Cursor does with a faulty skill, so each counts as loaded and nothing is reported. */
export const skills = skillLoader(descriptor, {
  search: { maxDepth: MAX_SKILL_DEPTH },
  twins: "first",
  isUnjudged: true,
  homes: (_snapshot, start) => chainTo(start).reverse(),
  read({ content, stem }) {
    const header = headerBy(STRICT_YAML, content);
    return { header, name: textOrLine(header, "name") || stem, description: textOrLine(header, "description") };
  },
  line: (name, description, path) => `- ${name}: ${description} (${path})\n`,
});
