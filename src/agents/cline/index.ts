// Cline's CLI. Its editor extension was not recorded.

import { edit, unsafe } from "../../edits/fixes.ts";
import { defineAgent } from "../../loading/define-agent.ts";
import { skillLoader } from "../../loading/definitions/loader.ts";
import { STRICT_YAML } from "../../loading/frontmatter.ts";
import { mistakeInFrontmatter } from "../../loading/frontmatter-mistakes.ts";
import { instructionLoader } from "../../loading/instructions.ts";
import { type Activation, plainRules, type RuleFolder, rulesIn } from "../../loading/scopes/folders.ts";
import type { RuleHeader } from "../../loading/scopes/header.ts";
import type { Descriptor } from "../../model/descriptor.ts";
import type { FoundLoss } from "../../model/losses/index.ts";
import type { AgentModel, Project } from "../../model/project.ts";

const descriptor: Descriptor = {
  id: "cline",
  name: "Cline",
  evidence: { level: "observed", source: "cline", version: "3.0.76", date: "2026-12-30" },
  support: {
    reads: "AGENTS.md, .clinerules and .cline/rules, in the start only",
    imports: "none",
    limit: "none seen",
    skills: "the root only; 1 deep; names only",
  },
  signs: [".clinerules", ".clinerules/", ".cline/rules/", ".cline/skills/"],
  guides: [".clinerules", "AGENTS.md"],
  skills: {
    folders: [".cline/skills", ".clinerules/skills", ".agents/skills", ".claude/skills"],
    heedsManual: false,
    evidence: "observed",
  },
};

const RULES = [".cline/rules", ".clinerules"].map(
  (path): RuleFolder => ({ ...plainRules(path), isRule: /\.(?:md|markdown|txt)$/i, skipsFolders: "all", activationOf }),
);

export const cline: AgentModel = defineAgent(
  descriptor,
  instructionLoader(descriptor, {
    searches: [
      { rules: RULES, from: "start", order: "by-name", takes: "one-per-name" },
      { names: descriptor.guides, from: "start" },
    ],
    imports: "none",
  }),
  { losses: { "unread-scope": unparsedRules } },
  skillLoader(descriptor, {
    from: "root",
    search: { maxDepth: 1, takesTop: true, entersSkills: true, entersDotFolders: true },
    twins: "either",
    unreadable: "skipped",
    fields: { name: { type: ["text", "null"] }, description: { type: ["text", "null"] } },
    needsBody: true,
    offWhen: { disabled: true, enabled: false },
    // A skill without frontmatter is named after its folder, which is all that the model is told.
    refine: ({ header, losses }) => ({ losses: header.block ? losses : [] }),
    omitsDescriptions: () => true,
    entry: (name) => `${name}, `,
  }),
);

/** It takes no notice of `paths`. */
function activationOf(header: RuleHeader): Activation {
  if (header.fields.length > 0 && !header.isYaml)
    return { when: "never", reason: { cause: "frontmatter", mistake: { kind: "yaml", detail: "syntax" } } };
  if (header.value("disabled") === true) return { when: "never", reason: { cause: "excluded", setting: "disabled" } };
  return { when: "always" };
}

function* unparsedRules(project: Project): Generator<FoundLoss<"unread-scope">> {
  for (const { path, content, activation } of RULES.flatMap((folder) => rulesIn(project, folder))) {
    if (activation.when !== "never" || activation.reason.cause !== "frontmatter") continue;
    const found = mistakeInFrontmatter(content, STRICT_YAML, []);
    const { edits, ...mistake } = found ?? { ...activation.reason.mistake, edits: undefined };
    // Once it parses, the rule is always on, whatever patterns it has.
    const fix = edits && unsafe(edit(path, ...edits));
    yield { at: { path, span: mistake.span }, data: { mistake, outcome: "never" }, fix };
  }
}
