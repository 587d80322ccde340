import { defineRule, type Loss, listOf } from "../src/kit.ts";
import { GUIDE, NOTES } from "./support/examples.ts";
import { HIDDEN, reportHidden } from "./support/hiding.ts";

export default defineRule({
  name: "agents-md-imported",
  severity: "error",
  fixable: "safe",
  agents: ["claude-code"],
  supersedes: ["import-resolves"],
  docs: {
    summary: "A `CLAUDE.md` imports the `AGENTS.md` that it would otherwise hide.",
    bad: { "AGENTS.md": GUIDE, "CLAUDE.md": NOTES },
    good: { "AGENTS.md": GUIDE, "CLAUDE.md": "# Claude\n\n@AGENTS.md\n\nUse plan mode for migrations.\n" },
    evidence: ["agents-md-with-claude-md", "claude-md-is-flattened-symlink", "import-root-bridge-started-in-package"],
  },
  messages: {
    ...HIDDEN,
    lostAtStart: ({
      guide,
      starts,
      isImportDropped,
      link,
    }: Loss<"agents-md-lost-at-start">["data"] & { path: string }) => ({
      message: `Started in ${listOf(starts, 3, "or")}, Claude Code does not read ${guide}: ${isImportDropped ? "an import from above that directory needs each person's approval" : "this file hides it"}`,
      help: link
        ? `A symlink loads from every directory: make ${link.path} a link to ${link.target}.`
        : `A symlink loads from every directory: make one of the CLAUDE files beside ${guide} a link to it.`,
      repair: link && `linked ${link.path} to ${link.target}`,
    }),
  },
  *check({ project, snapshot }) {
    yield* project.losses("agents-md-hidden").map((loss) => reportHidden(loss, snapshot));
    for (const { at, data, fix } of project.losses("agents-md-lost-at-start")) {
      yield {
        ...at,
        subject: `start:${data.guide}`,
        related: [{ path: data.guide }],
        say: ["lostAtStart", { ...data, path: at.path }],
        fix,
      };
    }
  },
});
