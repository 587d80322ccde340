import { MAX_SKILL_DEPTH } from "../../loading/definitions/skill-files.ts";
import { STRICT_YAML } from "../../loading/frontmatter.ts";
import { headerBy, textOrLine } from "../../loading/skills/fields.ts";
import { skillLoader } from "../../loading/skills/loader.ts";
import { ROOT } from "../../snapshot/paths.ts";
import { truncated } from "../../text/text.ts";
import { descriptor } from "./descriptor.ts";

const MAX_DESCRIPTION_LENGTH = 60;

/** As after `hermes skills trust`. It has no use for valid YAML, and cuts nearly every description, so nothing is reported. */
export const skills = skillLoader(descriptor, {
  search: { maxDepth: MAX_SKILL_DEPTH },
  twins: "first",
  isUnjudged: true,
  homes: () => [ROOT],
  read({ content, stem }) {
    const header = headerBy(STRICT_YAML, content);
    const description = truncated(textOrLine(header, "description"), MAX_DESCRIPTION_LENGTH);
    return { header, name: textOrLine(header, "name") || stem, description };
  },
  line: (name, description) => `- ${name}: ${description}\n`,
});
