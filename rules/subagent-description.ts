import { fieldOf, type Subagent, subagentsOf } from "../src/agents/claude-code/subagents/subagents.ts";
import { defineRule } from "../src/engine/rule.ts";
import { nearMiss } from "../src/messages/wording.ts";
import { CODER, subagentFile } from "./support/examples.ts";
import { atField, SKIPS } from "./support/subagent.ts";

export default defineRule({
  name: "subagent-description",
  severity: "error",
  agents: ["claude-code"],
  docs: {
    summary: "Each subagent has a description.",
    why: "Claude chooses a subagent by its description, and skips one whose description is missing, empty or not a string.",
    fix: "None: a placeholder would make the subagent load, and never be chosen.",
    bad: { [CODER]: subagentFile("", "name: coder\n") },
    good: { [CODER]: subagentFile("") },
    evidence: ["subagent-no-description", "subagent-description-empty", "subagent-description-only-brackets"],
  },
  *check({ project }) {
    for (const subagent of subagentsOf(project)) {
      const fault = subagent.faults.find(({ cause }) => cause === "description");
      if (fault)
        yield { ...atField(subagent, "description"), message: `${SKIPS}: ${fault.reason}`, help: helpFor(subagent) };
    }
  },
});

function helpFor(subagent: Subagent): string {
  const field = fieldOf(subagent, "description");
  if (field && !/^(?:""|''|null|~|)$/.test(field.raw)) return "Put the text in quotes.";
  const misspelt = !field && subagent.frontmatter.fields.find(({ key }) => nearMiss(key, ["description"]));
  return misspelt
    ? `Rename the key ${misspelt.key} to description.`
    : "Write a description that says when Claude should use it.";
}
