import { MAX_SKILL_DEPTH } from "../../loading/definitions/skill-files.ts";
import { DESCRIPTION, REQUIRED, type SkillTable } from "../../loading/definitions/table.ts";
import { expandLeadingTabs, frontmatterReader, indentQuotedLines } from "../../loading/frontmatter.ts";
import { quoteScalar } from "../../text/yaml.ts";

/** OpenCode accepts tabs as indentation, and repairs an unquoted value that holds a colon. */
export const OPENCODE_YAML = frontmatterReader({
  repair: (yaml) =>
    expandLeadingTabs(indentQuotedLines(yaml)).replace(
      /^([\w-]+: +)([^"'|>\s].*)$/gm,
      (line, key: string, value: string) => (value.includes(":") ? key + quoteScalar(value) : line),
    ),
});

export const OPENCODE_SKILLS: SkillTable = {
  from: "git-root",
  search: { maxDepth: MAX_SKILL_DEPTH, takesTop: true, entersSkills: true, entersDotFolders: true },
  twins: "either",
  syntax: OPENCODE_YAML,
  unreadable: "skipped",
  fields: { name: REQUIRED, description: DESCRIPTION },
};
