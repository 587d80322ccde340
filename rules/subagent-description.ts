import { defineRule, type Hit, type Loss, wordHits, wordTextProblem } from "../src/kit.ts";
import { CODER, subagentFile } from "./support/examples.ts";
import { WITH_SUBAGENTS, withHits } from "./support/subagent.ts";

export default defineRule({
  name: "subagent-description",
  severity: "error",
  agents: WITH_SUBAGENTS,
  docs: {
    summary: "Each subagent has a description.",
    bad: { [CODER]: subagentFile("", "name: coder\n") },
    good: { [CODER]: subagentFile("") },
    evidence: ["subagent-no-description", "subagent-description-empty", "subagent-description-only-brackets"],
  },
  messages: {
    lacking: ({ hits, problem, misspelt }: Loss<"subagent-description">["data"] & { hits: readonly Hit[] }) => ({
      message: `${wordHits(hits)}: ${wordTextProblem("description", problem)}`,
      help:
        problem.kind === "not-text"
          ? "Put the text in quotes."
          : misspelt
            ? `Rename the key ${misspelt} to description.`
            : "Write a description that says when the model should use it.",
    }),
  },
  *check({ project }) {
    for (const { at, data, hits } of withHits(project.losses("subagent-description")))
      yield { ...at, say: ["lacking", { ...data, hits }] };
  },
});
