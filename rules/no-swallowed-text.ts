import { defineRule } from "../src/kit.ts";

type Words = { agent: string; lastLine: number };

export default defineRule({
  name: "no-swallowed-text",
  severity: "warn",
  agents: ["claude-code"],
  docs: {
    summary: "No prose is lost to something that was left open above it.",
    bad: { "CLAUDE.md": "---\n\nNever push to main.\n\n---\n\nRun the tests.\n" },
    good: { "CLAUDE.md": "Never push to main.\n\n---\n\nRun the tests.\n" },
    evidence: [
      "claude-md-starts-with-horizontal-rule",
      "html-comment-unclosed-then-later-comment",
      "import-below-unclosed-fence",
    ],
  },
  messages: {
    dashes: ({ agent, lastLine }: Words) => ({
      message: `${agent} drops everything down to the --- on line ${lastLine}: it takes it for frontmatter`,
      help: "Remove the --- on the first line.",
    }),
    comment: ({ agent, lastLine }: Words) => ({
      message: `${agent} drops everything down to line ${lastLine}: this comment is closed only by a later one`,
      help: "Close it with -->.",
    }),
    "open-comment": ({ agent }: Words) => ({
      message: `${agent} follows no import below this comment, which is never closed`,
      help: "Close it with -->.",
    }),
    fence: ({ agent }: Words) => ({
      message: `The rest of this file reaches ${agent} as code, and no import in it loads: this fence is never closed`,
      help: "Close it with a fence that is at least as long.",
    }),
  },
  *check({ project }) {
    for (const { agent, at, data } of project.losses("swallowed-text")) {
      yield { ...at, subject: data.by, say: [data.by, { agent: agent.name, lastLine: data.lastLine }] };
    }
  },
});
