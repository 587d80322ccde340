import { defineRule } from "../src/engine/rule.ts";
import { linesOf } from "../src/formats/text.ts";
import { isProse } from "../src/loading/names.ts";
import { numberOf } from "../src/messages/wording.ts";
import { instructionFiles } from "../src/model/views.ts";

export default defineRule({
  name: "max-lines",
  severity: "off",
  docs: {
    summary: "Instruction files are short.",
    why: "Nothing is cut, but Claude Code's documentation advises under 200 lines a file, as longer ones cost context and are followed less well.",
    fix: "None.",
    config: { rules: { "max-lines": ["warn", { max: 2 }] } },
    bad: { "CLAUDE.md": "Use pnpm.\nRun the tests.\nNever push to main.\n" },
    good: { "CLAUDE.md": "Use pnpm.\nRun the tests.\n" },
    evidence: ["https://code.claude.com/docs/en/memory"],
  },
  options: {
    schema: { max: { description: "The most lines that a file may have.", type: "integer", minimum: 1 } },
    defaults: { max: 200 },
  },
  *check({ project, options: { max } }) {
    for (const { path, content } of instructionFiles(project)) {
      let [count, first] = [0, undefined as { start: number; end: number } | undefined];
      for (const line of isProse({ path }) ? linesOf(content.text) : []) if (++count === max + 1) first = line;
      if (!first) continue;
      yield {
        path,
        span: first,
        message: `This file has ${numberOf(count)} lines, over the limit of ${numberOf(max)}`,
        help: "Move what concerns only some files into a scoped rule, or into that package's own file.",
      };
    }
  },
});
