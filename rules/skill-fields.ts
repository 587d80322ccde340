import { defineRule } from "../src/kit.ts";
import { sayMistake } from "../src/messages/definitions.ts";
import { mistakeReports } from "./support/definitions.ts";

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
  messages: { mistake: sayMistake },
  check: ({ project }) => mistakeReports(project.losses("skill-field")),
});
