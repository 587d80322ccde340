import { defineRule } from "../src/kit.ts";
import { fieldLossOf } from "../src/loading/definitions/definition.ts";
import { specificationLosses } from "../src/loading/definitions/specification.ts";
import { sayMistake, wordMistake } from "../src/messages/definitions.ts";
import type { FieldMistake } from "../src/model/losses/definitions.ts";
import { mistakeReports, subjectOf } from "./support/definitions.ts";

const PATH = ".claude/skills/deploy/SKILL.md";
const skill = (key: string): string => `---\ndescription: Deploys to production.\n${key}: true\n---\nDeploy.\n`;

export default defineRule({
  name: "skill-fields",
  severity: "warn",
  fixable: "safe",
  docs: {
    summary: "A skill's fields tell the agent what their author meant.",
    bad: { [PATH]: skill("disable_model_invocation") },
    good: { [PATH]: skill("disable-model-invocation") },
    evidence: [
      "invoke-disabled-underscores",
      "invoke-disabled-lost-to-comment",
      "listing-skill-description-hash",
      "listing-skill-description-in-brackets",
      "listing-skill-description-1537-characters",
      "listing-skill-when-to-use-hyphens",
      "copilot-skills-frontmatter",
    ],
  },
  options: {
    schema: {
      specification: {
        type: "boolean",
        description: "Holds published skills to the Agent Skills specification, where it asks more than the agents do.",
      },
    },
    defaults: { specification: false },
    strict: { specification: true },
  },
  messages: {
    mistake: sayMistake,
    specification({ mistake }: { mistake: FieldMistake }) {
      const { reason, help } = wordMistake(mistake);
      return { message: `This skill breaks the Agent Skills specification: ${reason}`, help };
    },
  },
  *check({ project, options }) {
    yield* mistakeReports(project.losses("skill-field"));
    if (!options.specification) return;
    // Skip files that already have a finding about a real agent, which matters more than the specification.
    const reported = new Set(project.losses("skill-header", "skill-field").map(({ at }) => at.path));
    for (const loss of specificationLosses(project).filter(({ at }) => !reported.has(at.path))) {
      const { mistake } = fieldLossOf(loss) ?? {};
      if (mistake) yield { ...loss.at, subject: subjectOf(mistake), say: ["specification", { mistake }] };
    }
  },
});
