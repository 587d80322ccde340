import { MAX_SKILL_DEPTH } from "../../loading/definitions/skill-files.ts";
import { expandLeadingTabs, frontmatterReader, indentQuotedLines, parses } from "../../loading/frontmatter.ts";
import { headerBy, requiredFields, unreadHeader } from "../../loading/skills/fields.ts";
import { xmlEntry } from "../../loading/skills/items.ts";
import { skillLoader } from "../../loading/skills/loader.ts";
import { startChain } from "../../loading/walk.ts";
import { textOf } from "../../text/values.ts";
import { quoteScalar } from "../../text/yaml.ts";
import { descriptor } from "./descriptor.ts";

/** It takes tabs for indentation, and mends an unquoted value that holds a colon. */
export const OPENCODE_YAML = frontmatterReader({
  repair: (yaml) =>
    expandLeadingTabs(indentQuotedLines(yaml)).replace(
      /^([\w-]+: +)([^"'|>\s].*)$/gm,
      (line, key: string, value: string) => (value.includes(":") ? key + quoteScalar(value) : line),
    ),
});

export const skills = skillLoader(descriptor, {
  search: { maxDepth: MAX_SKILL_DEPTH, takesTop: true, entersSkills: true, entersDotFolders: true },
  twins: "either",
  homes: (snapshot, start) => startChain(snapshot, start).reverse(),
  read({ content, stem }) {
    const header = headerBy(OPENCODE_YAML, content);
    const name = textOf(header.values.name) ?? stem;
    const lacking = parses(header) ? requiredFields(header, stem) : undefined;
    const flaw = parses(header) && !lacking ? undefined : (unreadHeader(content, OPENCODE_YAML, "dropped") ?? lacking);
    return { header, name, description: textOf(header.values.description) ?? "", flaw };
  },
  line: xmlEntry,
});
