// The Japanese catalogue. `npm run translations` says what it lacks: see docs/contributing/translating.md.

import type { Language } from "../language.ts";
import { configMistakes, frontmatter, requirements, ruleMistakes } from "./clauses.ts";
import { comparison } from "./comparison.ts";
import { definitions } from "./definitions.ts";
import { editor } from "./editor.ts";
import { errors } from "./errors.ts";
import { help } from "./help.ts";
import { init } from "./init.ts";
import { changes, loads, reasons } from "./loads.ts";
import { POWER_RULES, powers } from "./powers.ts";
import { blockers, closing, explain, joins, noFix, notes, report } from "./report.ts";
import { AGENTS_MD_RULES } from "./rules/agents-md.ts";
import { FILE_RULES } from "./rules/files.ts";
import { IMPORT_RULES } from "./rules/imports.ts";
import { OTHER_AGENT_RULES } from "./rules/other-agents.ts";
import { REFERENCE_RULES } from "./rules/references.ts";
import { SCOPE_AND_SIZE_RULES } from "./rules/scope-and-size.ts";
import { SECRET_RULES } from "./rules/secrets.ts";
import { SETTINGS_RULES } from "./rules/settings.ts";
import { SKILL_RULES } from "./rules/skills.ts";
import { SUBAGENT_RULES } from "./rules/subagents.ts";
import { NOT_TRANSLATED, type OrGap, type Templates, type TranslatedRule } from "./translation.ts";

interface Catalogue {
  readonly phrasebooks: Readonly<Record<string, OrGap<Templates>>>;
  readonly rules: Readonly<Record<string, TranslatedRule>>;
}

export const CATALOGUE: Catalogue = {
  phrasebooks: {
    changes,
    closing,
    comparison,
    definitions,
    editor,
    errors,
    explain,
    help,
    "config-mistakes": configMistakes,
    frontmatter,
    init,
    joins,
    loads,
    "no-fix": noFix,
    notes,
    blockers,
    powers,
    reasons,
    report,
    requirements,
    "rule-mistakes": ruleMistakes,
  },
  rules: {
    ...AGENTS_MD_RULES,
    ...SUBAGENT_RULES,
    ...IMPORT_RULES,
    ...REFERENCE_RULES,
    ...FILE_RULES,
    ...SCOPE_AND_SIZE_RULES,
    ...SKILL_RULES,
    ...SETTINGS_RULES,
    ...POWER_RULES,
    ...SECRET_RULES,
    ...OTHER_AGENT_RULES,
  },
};

/** What is left out is said in English. */
function withoutGaps(part: unknown): unknown {
  if (typeof part !== "object") return part;
  const entries = Object.entries(part as object).filter(([, value]) => value !== NOT_TRANSLATED);
  return Object.fromEntries(entries.map(([key, value]) => [key, withoutGaps(value)]));
}

export const JAPANESE = withoutGaps({ id: "ja", ...CATALOGUE }) as Language;
