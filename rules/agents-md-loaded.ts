import { defineRule } from "../src/engine/rule.ts";
import { reportsOf } from "../src/model/views.ts";
import { BRIDGED } from "./support/examples.ts";

export default defineRule({
  name: "agents-md-loaded",
  severity: "warn",
  fixable: "safe",
  docs: {
    summary: "Every other agent in use gets `AGENTS.md`.",
    why: "Gemini CLI and Aider read it only when told to. For Hermes, `.hermes.md` wins over it; for Zed, `.rules` or `.cursorrules` does. An empty `AGENTS.override.md` hides it from Codex; one with text is taken to be deliberate. And Codex expands no imports, so an `AGENTS.md` that holds only `@CLAUDE.md` tells it nothing.",
    fix: "Safe: adds `@./AGENTS.md` to `GEMINI.md`, or `read:` to `.aider.conf.yml`.",
    bad: { ...BRIDGED, "GEMINI.md": "Be brief.\n" },
    good: { ...BRIDGED, "GEMINI.md": "@./AGENTS.md\n\nBe brief.\n" },
    evidence: ["gemini-agents-md-only", "gemini-import-agents-md", "codex-override-empty"],
  },
  check: ({ project }) => reportsOf(project, "agents-md"),
});
