import { defineRule, excerpt, type Loss, listOf } from "../src/kit.ts";
import { acrossAgents } from "./support/agents.ts";
import { CODER, subagentFile } from "./support/examples.ts";

const REVIEWER = ".claude/agents/reviewer.md";

export default defineRule({
  name: "subagent-unique-name",
  severity: "error",
  fixable: "unsafe",
  docs: {
    summary: "Subagents in one folder or plugin have different names.",
    bad: { [CODER]: subagentFile(""), [REVIEWER]: subagentFile("", "name: coder\ndescription: Reviews code.\n") },
    good: { [CODER]: subagentFile(""), [REVIEWER]: subagentFile("", "name: reviewer\ndescription: Reviews code.\n") },
    evidence: ["subagent-duplicate-names-five", "subagent-duplicate-names-subfolder"],
  },
  messages: {
    twin: ({ agents, name, others, stem }: Loss<"subagent-twin">["data"] & { agents: readonly string[] }) => ({
      message: `The name "${excerpt(name)}" is also that of ${listOf(others, 10)}; ${listOf(agents)} ${agents.length > 1 ? "load" : "loads"} only one, and which may differ by machine`,
      help: "Give each its own name.",
      repair: `changed the name "${excerpt(name)}" to "${stem}", after its file`,
    }),
  },
  *check({ project }) {
    for (const { at, data, agents, fix } of acrossAgents(project.losses("subagent-twin"), (loss) => loss.at.path)) {
      const related = data.others.map((path) => (path === data.original.path ? data.original : { path }));
      yield { ...at, subject: data.name, related, say: ["twin", { ...data, agents }], fix };
    }
  },
});
