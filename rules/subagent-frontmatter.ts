import { defineRule, excerpt } from "../src/kit.ts";
import { sayMistake } from "../src/messages/definitions.ts";
import { mistakeReports } from "./support/definitions.ts";
import { CODER, subagentFile } from "./support/examples.ts";
import { type Data, sayOf } from "./support/say.ts";

export default defineRule({
  name: "subagent-frontmatter",
  severity: "error",
  fixable: "safe",
  supersedes: ["subagent-strict-yaml"],
  docs: {
    summary: "Each agent can read the fields of its subagents.",
    bad: { [CODER]: `\n${subagentFile("")}` },
    good: { [CODER]: subagentFile("") },
    evidence: [
      "subagent-blank-line-above",
      "subagent-description-examples-multi-line-indented",
      "subagent-three-dashes-in-comment-above-tools",
      "subagent-hooks-list",
      "plugin-agent-blank-line-above",
      "codex-subagents",
      "gemini-subagent-files",
      "copilot-subagent-files",
      "opencode-subagent-color-name",
    ],
  },
  messages: {
    mistake: sayMistake,
    "subagent-layer": ({ agent, name, written, proper }: Data<"subagent-layer">) => ({
      message: `${agent} skips the subagent ${excerpt(name)}: its file ${excerpt(written)} is not there`,
      help: proper
        ? `The path starts at this file's folder. Write ${proper}.`
        : "Write the path from this file's folder.",
      repair: `changed the path "${written}" to "${proper}"`,
    }),
  },
  *check({ project }) {
    yield* mistakeReports(
      project.losses("subagent-block", "subagent-toml", "subagent-too-large", "subagent-shape", "subagent-prompt"),
    );
    for (const loss of project.losses("subagent-layer"))
      yield { ...loss.at, subject: `file:${loss.data.name}`, say: sayOf(loss), fix: loss.fix };
  },
});
