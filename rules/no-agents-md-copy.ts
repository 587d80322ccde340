import { defineRule, type Loss, listOf } from "../src/kit.ts";
import { acrossAgents } from "./support/agents.ts";
import { GUIDE } from "./support/examples.ts";

export default defineRule({
  name: "no-agents-md-copy",
  severity: "warn",
  fixable: "unsafe",
  supersedes: ["instructions-shared"],
  docs: {
    summary: "Each agent gets `AGENTS.md` itself, not a copy of it.",
    bad: { "AGENTS.md": GUIDE, "CLAUDE.md": `${GUIDE}\nUse plan mode for migrations.\n` },
    good: { "AGENTS.md": GUIDE, "CLAUDE.md": "# Orchard\n\n@AGENTS.md\n\nUse plan mode for migrations.\n" },
    evidence: ["agents-md-with-claude-md"],
  },
  messages: {
    copy: ({ agents, guide, line, missed }: Loss<"agents-md-copy">["data"] & { agents: readonly string[] }) => {
      const s = agents.length > 1 ? "" : "s";
      const lines = `${missed.length > 1 ? "lines" : "line"} ${listOf(missed.map(String), 6)}`;
      return {
        message: `${listOf(agents)} read${s} this copy instead of ${guide}, and ${missed.length ? `miss${s && "es"} its ${lines}` : "will miss its next edit"}`,
        help: `Replace the shared text with ${line}.`,
        repair: `replaced the shared text with ${line}`,
      };
    },
  },
  *check({ project }) {
    const copies = acrossAgents(project.losses("agents-md-copy"), ({ at, data }) => `${at.path}\0${data.guide}`);
    for (const { at, data, agents, fix } of copies) {
      yield {
        ...at,
        subject: data.guide,
        related: [{ path: data.guide }],
        say: ["copy", { ...data, agents }],
        fix,
      };
    }
  },
});
