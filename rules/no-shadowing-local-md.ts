import { defineRule, type Loss, listOf } from "../src/kit.ts";
import { BRIDGED, GUIDE } from "./support/examples.ts";

const PERSONAL = { ".gitignore": "CLAUDE.local.md\n", "CLAUDE.local.md": "Answer briefly.\n" };

export default defineRule({
  name: "no-shadowing-local-md",
  severity: "warn",
  fixable: "unsafe",
  agents: ["claude-code"],
  docs: {
    summary: "No file on this machine alone hides `AGENTS.md`.",
    bad: { "AGENTS.md": GUIDE, ...PERSONAL },
    good: { ...BRIDGED, ...PERSONAL },
    evidence: [
      "agents-md-with-claude-local-md",
      "agents-md-with-claude-md-above-repo",
      "import-bridge-from-claude-local-md",
    ],
  },
  personalFiles: () => ["CLAUDE.local.md"],
  messages: {
    hidden: ({ guides, above, line }: Loss<"agents-md-hidden-locally">["data"] & { path: string }) => ({
      message: `On this machine Claude Code never reads ${listOf(guides, 3)}: ${above ? `${above}, above the repository,` : "this file"} hides ${guides.length > 1 ? "them" : "it"}`,
      help: line
        ? `Put ${line} on a line of its own.`
        : `To fix this for everyone, add a CLAUDE.md with the line @AGENTS.md beside ${guides.length > 1 ? "each" : "it"}.`,
      repair: `added ${line}`,
    }),
  },
  *check({ project }) {
    for (const { at, data, fix } of project.losses("agents-md-hidden-locally")) {
      yield {
        ...at,
        subject: data.above ? undefined : data.guides[0],
        related: data.guides.map((path) => ({ path })),
        say: ["hidden", { ...data, path: at.path }],
        fix,
      };
    }
  },
});
