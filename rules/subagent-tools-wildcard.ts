import { defineRule, type Loss, wordHits } from "../src/kit.ts";
import { CODER, subagentFile } from "./support/examples.ts";

type Data = Loss<"subagent-wildcard">["data"] & { agent: string; skippers: readonly string[] };

export default defineRule({
  name: "subagent-tools-wildcard",
  severity: "error",
  fixable: "safe",
  supersedes: ["subagent-frontmatter", "subagent-strict-yaml"],
  docs: {
    summary: "No subagent of Claude Code has `*` in its `tools`.",
    bad: { [CODER]: subagentFile("tools: *\n") },
    good: { [CODER]: subagentFile("") },
    evidence: [
      "subagent-tools-bare-star",
      "subagent-tools-unquoted-list-star",
      "subagent-tools-block-list-bare-star",
      "subagent-bare-star-with-block-description",
    ],
  },
  messages: {
    wildcard: ({ agent, skippers, outcome, isOnlyYamlMistake }: Data) => {
      const invalid = "the * in tools is not valid YAML";
      const skip = (agents: readonly string[]): string =>
        `${wordHits([{ agents, consequence: "skipped" }])}: ${invalid}`;
      const messages: Record<Data["outcome"], string> = {
        skipped: skip([agent, ...skippers]),
        unread: `${wordHits([{ agents: [agent], consequence: "every-tool" }])}: ${invalid}`,
        unlisted: "A * in tools is undocumented, and without quotes it is not valid YAML",
        "cannot-start": "This subagent refuses to start: a bare * in brackets matches no tool",
        "broken-list": "This subagent loses tools: a bare * in brackets breaks the list",
        "every-tool": `This subagent gets every tool through a * that is undocumented${isOnlyYamlMistake ? ", and without quotes it is not valid YAML" : ""}`,
      };
      return {
        message:
          skippers.length && outcome !== "skipped" ? `${messages[outcome]}. ${skip(skippers)}` : messages[outcome],
        help: "To allow every tool, leave the field out. Otherwise list the tools.",
        repair: "removed the tools field",
      };
    },
  },
  *check({ project }) {
    for (const { at, data, agent, fix } of project.losses("subagent-wildcard")) {
      // Where the star alone breaks the YAML, this finding names every agent that cannot read the file.
      const unread = data.isOnlyYamlMistake
        ? project.losses("subagent-block").filter((loss) => loss.at.path === at.path)
        : [];
      const skippers = unread.map((loss) => loss.agent.name).filter((name) => name !== agent.name);
      const subject = data.isOnlyYamlMistake ? "yaml" : undefined;
      yield { ...at, subject, say: ["wildcard", { ...data, agent: agent.name, skippers }], fix };
    }
  },
});
