import { surveyOf } from "../src/agents/claude-code/instructions/survey.ts";
import { type Swallowed, swallowedIn } from "../src/agents/claude-code/instructions/swallowed.ts";
import { defineRule } from "../src/engine/rule.ts";
import { locator } from "../src/formats/text.ts";
import { isProse } from "../src/loading/names.ts";

const WORDING: Record<Swallowed["by"], { loss: (line: number) => string; help: string }> = {
  dashes: {
    loss: (line) => `Claude Code drops everything down to the --- on line ${line}: it takes it for frontmatter`,
    help: "Remove the --- on the first line.",
  },
  comment: {
    loss: (line) => `Claude Code drops everything down to line ${line}: this comment is closed only by a later one`,
    help: "Close it with -->.",
  },
  "open-comment": {
    loss: () => "Claude Code follows no import below this comment, which is never closed",
    help: "Close it with -->.",
  },
  fence: {
    loss: () =>
      "The rest of this file reaches Claude Code as code, and no import in it loads: this fence is never closed",
    help: "Close it with a fence that is at least as long.",
  },
};

export default defineRule({
  name: "no-swallowed-text",
  severity: "warn",
  agents: ["claude-code"],
  docs: {
    summary: "No prose is lost to something that was left open above it.",
    why: "Claude Code takes a first line of `---` for frontmatter, and deletes everything up to the next `---`, even one in a table. It deletes from an unclosed `<!--` up to the end of a later comment. Below an unclosed fence, it follows no import.",
    fix: "None: only the author knows where it should end.",
    bad: { "CLAUDE.md": "---\n\nNever push to main.\n\n---\n\nRun the tests.\n" },
    good: { "CLAUDE.md": "Never push to main.\n\n---\n\nRun the tests.\n" },
    evidence: [
      "claude-md-starts-with-horizontal-rule",
      "html-comment-unclosed-then-later-comment",
      "import-below-unclosed-fence",
    ],
  },
  *check({ project, snapshot }) {
    const { files, refusals } = surveyOf(project);
    // A file may have lost all of its text.
    for (const route of [...files, ...refusals.filter(({ cause }) => cause === "empty")].filter(isProse)) {
      const file = snapshot.read(route.path);
      if (!file?.content.isText) continue;
      const swallowed = swallowedIn(file.content);
      const locate = swallowed.length ? locator(file.content.text) : undefined;
      for (const { by, opener, end } of swallowed) {
        const { loss, help } = WORDING[by];
        const last = locate?.(file.content.text.slice(0, end).trimEnd().length).line ?? 1;
        yield { path: file.path, span: opener, subject: by, message: loss(last), help };
      }
    }
  },
});
