import { defineRule } from "../src/kit.ts";
import { sayMistake } from "../src/messages/definitions.ts";
import { mistakeReports } from "./support/definitions.ts";

const SKILL = "---\ndescription: Deploys to production.\ndisable-model-invocation: true\n---\nDeploy.\n";
const PATH = ".claude/skills/deploy/SKILL.md";

export default defineRule({
  name: "skill-frontmatter",
  severity: "warn",
  fixable: "safe",
  supersedes: ["skill-fields"],
  docs: {
    summary: "Each agent in use can read the frontmatter of the skills and commands in its folders.",
    bad: { [PATH]: `\n${SKILL}` },
    good: { [PATH]: SKILL },
    evidence: [
      "skill-no-frontmatter",
      "skill-blank-line-above",
      "skill-broken-yaml-with-disable-model-invocation",
      "command-broken-yaml",
      "plugin-skill-broken-yaml",
      "codex-skills-frontmatter",
      "copilot-skills-written-for-claude",
    ],
  },
  messages: { mistake: sayMistake },
  check: ({ project }) => mistakeReports(project.losses("skill-header")),
});
