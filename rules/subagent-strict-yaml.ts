import { proved } from "../src/edits/fixes.ts";
import { defineRule, edit, type Loss, listOf, wordHits } from "../src/kit.ts";
import { CODER, subagentFile } from "./support/examples.ts";
import { onceEach, stricterReaders } from "./support/subagent.ts";

type Data = Loss<"subagent-lax-yaml">["data"] & { agent: string; skippers: readonly string[] };

export default defineRule({
  name: "subagent-strict-yaml",
  severity: "warn",
  fixable: "safe",
  agents: ["claude-code"],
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
    lax: ({ agent, skippers, unasked, isIndent }: Data) => {
      const effect = unasked.length
        ? `takes the comment in tools for more tools, and grants ${listOf(unasked)}`
        : "a small edit can defeat";
      const lead = skippers.length ? `${wordHits([{ agents: skippers, consequence: "skipped" }])}. It` : "This";
      return {
        message: `${lead} is not valid YAML: it loads only through ${agent}'s repair, which ${effect}`,
        help: isIndent ? "Indent with spaces." : "Put the value in quotes.",
        repair: "made the frontmatter valid YAML",
      };
    },
  },
  *check({ project }) {
    const stricter = stricterReaders(project);
    for (const { at, data, agent } of onceEach(project.losses("subagent-lax-yaml"))) {
      yield {
        ...at,
        say: ["lax", { ...data, agent: agent.name, skippers: stricter.get(at.path) ?? [] }],
        fix: data.edits && proved("same-meaning", edit(at.path, ...data.edits)),
      };
    }
  },
});
