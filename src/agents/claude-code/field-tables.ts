// What an editor offers in frontmatter.
import { fieldTable, SWITCH } from "../../loading/field-table.ts";
import { MANUAL_KEY, MENU_KEY } from "../../loading/skills/fields.ts";
import type { Loader } from "../../model/project.ts";
import { FIELD_VALUES, MODEL_ALIASES, SKILL_KEYS, SUBAGENT_KEYS, TOOLS } from "./vocabulary.ts";

const FOR_SUBAGENTS = [...TOOLS.foreground, ...TOOLS.insteadOfBash, ...TOOLS.conditional];
const FOR_SKILLS = [...FOR_SUBAGENTS, ...TOOLS.withheld];

export const fieldTables: Partial<Loader> = {
  subagentFields: fieldTable(SUBAGENT_KEYS, {
    ...FIELD_VALUES,
    tools: FOR_SUBAGENTS,
    disallowedTools: FOR_SUBAGENTS,
    model: MODEL_ALIASES,
    background: SWITCH,
    omitClaudeMd: SWITCH,
  }),
  skillFields: fieldTable(SKILL_KEYS, {
    "allowed-tools": FOR_SKILLS,
    "disallowed-tools": FOR_SKILLS,
    [MANUAL_KEY]: SWITCH,
    [MENU_KEY]: SWITCH,
    model: MODEL_ALIASES,
    effort: FIELD_VALUES.effort,
  }),
};
