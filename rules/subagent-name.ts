import { defineRule } from "../src/kit.ts";
import { sayMistake } from "../src/messages/definitions.ts";
import { mistakeReports } from "./support/definitions.ts";
import { CODER, subagentFile } from "./support/examples.ts";

export default defineRule({
  name: "subagent-name",
  severity: "error",
  fixable: "safe",
  docs: {
    summary: "Each subagent has a name that its agent accepts.",
    bad: { [CODER]: subagentFile("", "description: Writes code.\n") },
    good: { [CODER]: subagentFile("") },
    evidence: ["subagent-no-name", "subagent-name-colon", "subagent-name-leading-dash", "subagent-name-257-chars"],
  },
  messages: { mistake: sayMistake },
  check: ({ project }) => mistakeReports(project.losses("subagent-name")),
});
