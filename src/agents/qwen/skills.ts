import { DESCRIPTION, MANUAL, MANUAL_KEY, SCALAR, type SkillTable } from "../../loading/definitions/table.ts";
import { frontmatterReader, lineByLine } from "../../loading/frontmatter.ts";
import { stringsOf } from "../../text/values.ts";

export const QWEN_SKILLS: SkillTable = {
  from: "start",
  search: { maxDepth: 1, entersDotFolders: true },
  twins: "first",
  syntax: frontmatterReader({ repair: lineByLine }),
  unreadable: "skipped",
  fields: {
    name: { missing: "skipped", blank: "skipped", type: SCALAR, refuses: ["not-word"] },
    description: { ...DESCRIPTION, type: [...SCALAR, "list"], blank: "skipped" },
    allowedTools: { type: ["list", "null"] },
    [MANUAL_KEY]: { ...MANUAL, type: "boolean", oneOf: ["true", "false"], else: "unguarded" },
  },
  refine({ header, description }) {
    const { values } = header;
    const patterns = stringsOf(values.paths);
    return {
      header: { ...header, values: { ...values, [MANUAL_KEY]: String(values[MANUAL_KEY]) === "true" } },
      description: Array.isArray(values.description) ? values.description.join() : description,
      waitsFor: patterns.length > 0 ? patterns : undefined,
    };
  },
};
