import { MAX_SKILL_DEPTH } from "../../loading/definitions/skill-files.ts";
import {
  DESCRIPTION,
  MANUAL,
  MANUAL_KEY,
  MENU_KEY,
  REQUIRED,
  type SkillTable,
} from "../../loading/definitions/table.ts";
import { frontmatterReader, indentQuotedLines, lineByLine, STRICT_YAML, topBlock } from "../../loading/frontmatter.ts";

const MAX_DESCRIPTION_LENGTH = 1024;

export const DROID_SKILLS: SkillTable = {
  from: "git-root",
  search: { maxDepth: MAX_SKILL_DEPTH, entersDotFolders: true },
  twins: "first",
  syntax: frontmatterReader({
    // Not after a BOM.
    findBlock: (text) => (text.startsWith("---") ? topBlock(text) : undefined),
    parse: (yaml) => STRICT_YAML.parse(indentQuotedLines(yaml)),
    repair: lineByLine,
  }),
  unreadable: "skipped",
  fields: {
    name: { ...REQUIRED, refuses: ["not-plain"] },
    description: DESCRIPTION,
    compatibility: { type: "text" },
    metadata: { type: "map" },
    [MANUAL_KEY]: { ...MANUAL, type: "boolean" },
    [MENU_KEY]: { type: "boolean" },
  },
  needsBody: true,
  offWhen: { enabled: false },
  refine({ description }) {
    const isLong = description.length > MAX_DESCRIPTION_LENGTH;
    const sent = isLong ? `${description.slice(0, MAX_DESCRIPTION_LENGTH - 1)}…` : description;
    return { description: sent || "No description provided" };
  },
  entry: (name, description) => `${name}: ${description}\n`,
};
