import { proved } from "../src/edits/fixes.ts";
import { defineRule, edit, type Hit, type Loss, wordHits, wordTextProblem } from "../src/kit.ts";
import { CODER, subagentFile } from "./support/examples.ts";
import { WITH_SUBAGENTS, withHits } from "./support/subagent.ts";

type Data = Loss<"subagent-name">["data"] & { hits: readonly Hit[] };

export default defineRule({
  name: "subagent-name",
  severity: "error",
  fixable: "safe",
  agents: WITH_SUBAGENTS,
  docs: {
    summary: "Each subagent has a name that its agent accepts.",
    bad: { [CODER]: subagentFile("", "description: Writes code.\n") },
    good: { [CODER]: subagentFile("") },
    evidence: ["subagent-no-name", "subagent-name-colon", "subagent-name-leading-dash", "subagent-name-257-chars"],
  },
  messages: {
    miscased: ({ hits, problem, misspelt }: Data) => ({
      message: `${wordHits(hits)}: ${wordTextProblem("name", problem)}`,
      help: "Write the key in lower case.",
      repair: `renamed ${misspelt?.key} to name`,
    }),
    missing: ({ hits, problem, naming }: Data) => ({
      message: `${wordHits(hits)}: ${wordTextProblem("name", problem)}`,
      help: naming
        ? `Write \`${naming.line}\`${naming.edit ? "" : ", and a description"}.`
        : "Give it a name that no other subagent here has.",
      repair: `named it ${naming?.name}, after its file`,
    }),
    refused: ({ hits, problem, naming }: Data) => ({
      message: `${wordHits(hits)}: ${wordTextProblem("name", problem)}`,
      help: naming
        ? `Write ${naming.line}, and update whatever calls it.`
        : "Give it a short name of letters, digits and dashes.",
      repair: `renamed it to ${naming?.name}`,
    }),
  },
  *check({ project }) {
    for (const { at, data, hits } of withHits(project.losses("subagent-name"))) {
      const isMissing = data.problem.kind === "missing" || data.problem.kind === "empty";
      const change = (data.misspelt ?? data.naming)?.edit;
      yield {
        ...at,
        group: JSON.stringify([hits, data.problem.kind]),
        say: [data.misspelt ? "miscased" : isMissing ? "missing" : "refused", { ...data, hits }],
        fix: change && proved(isMissing ? "same-meaning" : undefined, edit(at.path, change)),
      };
    }
  },
});
