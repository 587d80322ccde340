import { defineRule, listOf } from "../src/kit.ts";
import { CODER, subagentFile } from "./support/examples.ts";
import { type Data, sayOf } from "./support/say.ts";

export default defineRule({
  name: "subagent-strict-yaml",
  severity: "warn",
  fixable: "safe",
  docs: {
    summary: "A subagent's frontmatter is valid YAML.",
    bad: { [CODER]: subagentFile("", "name: coder\ndescription: Use when: code is needed.\n") },
    good: { [CODER]: subagentFile("", 'name: coder\ndescription: "Use when: code is needed."\n') },
    evidence: [
      "subagent-description-colon-crlf",
      "subagent-description-colon-with-block-scalar",
      "subagent-crlf-colon-and-hash",
    ],
  },
  messages: {
    "subagent-lax-yaml": ({ agent, unasked, isIndent }: Data<"subagent-lax-yaml">) => {
      const effect = unasked.length
        ? `takes the comment in tools for more tools, and grants ${listOf(unasked)}`
        : "a small edit can break";
      return {
        message: `This is not valid YAML: it loads only through ${agent}'s repair, which ${effect}`,
        help: isIndent ? "Indent with spaces." : "Put the value in quotes.",
        repair: "made the frontmatter valid YAML",
      };
    },
  },
  *check({ project }) {
    for (const loss of project.losses("subagent-lax-yaml"))
      yield { ...loss.at, subject: "yaml", say: sayOf(loss), fix: loss.fix };
  },
});
