import { defineRule } from "../src/kit.ts";
import { sayMistake } from "../src/messages/definitions.ts";
import { mistakeReports } from "./support/definitions.ts";
import { CODER, subagentFile } from "./support/examples.ts";

export default defineRule({
  name: "subagent-description",
  severity: "error",
  fixable: "safe",
  docs: {
    summary: "Each subagent has a description.",
    bad: { [CODER]: subagentFile("", "name: coder\n") },
    good: { [CODER]: subagentFile("") },
    evidence: ["subagent-no-description", "subagent-description-empty", "subagent-description-only-brackets"],
  },
  messages: { mistake: sayMistake },
  check: ({ project }) => mistakeReports(project.losses("subagent-description")),
});
