import { defineRule } from "../src/kit.ts";

const RULE = "---\ntrigger: always_on\n---\nUse pnpm.\n";

export default defineRule({
  name: "no-legacy-location",
  severity: "off",
  fixable: "unsafe",
  docs: {
    summary: "Instructions stand where their agent's makers now say to put them.",
    config: { rules: { "no-legacy-location": "warn" } },
    bad: { ".windsurf/rules/tools.md": RULE },
    good: { ".devin/rules/tools.md": RULE },
    evidence: ["https://docs.devin.ai/cli/extensibility/rules", "https://cursor.com/docs/rules"],
  },
  messages: {
    legacy: ({ agent, to, isFree }: { agent: string; to: string; isFree: boolean }) => ({
      message: `${agent} may stop reading this file: it is in a legacy location`,
      help: isFree ? `Move it to ${to}.` : `Move its text into ${to}.`,
      repair: `moved it to ${to}`,
    }),
  },
  *check({ project }) {
    for (const { agent, at, data, fix } of project.losses("legacy-place")) {
      yield {
        ...at,
        subject: `${agent.id}:legacy`,
        say: ["legacy", { agent: agent.name, ...data }],
        fix,
      };
    }
  },
});
