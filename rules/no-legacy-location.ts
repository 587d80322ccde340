import { defineRule } from "../src/engine/rule.ts";
import { lossesOf } from "../src/model/views.ts";

const RULE = "---\ntrigger: always_on\n---\nUse pnpm.\n";

export default defineRule({
  name: "no-legacy-location",
  severity: "off",
  docs: {
    summary: "Instructions stand where their agent's makers now say to put them.",
    why: "`.windsurf/rules`, `.windsurfrules`, `.cursorrules` and `AGENT.md` have each been superseded by another place.",
    fix: "Unsafe: moves the file.",
    config: { rules: { "no-legacy-location": "warn" } },
    bad: { ".windsurf/rules/tools.md": RULE },
    good: { ".devin/rules/tools.md": RULE },
    evidence: ["https://docs.devin.ai/cli/extensibility/rules", "https://cursor.com/docs/rules"],
  },
  check: ({ project }) => lossesOf(project, "legacy-location"),
});
