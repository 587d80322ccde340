import { defineRule, isProse, linesOf, numberOf } from "../src/kit.ts";

export default defineRule({
  name: "max-lines",
  severity: "off",
  docs: {
    summary: "Instruction files are short.",
    config: { rules: { "max-lines": ["warn", { max: 2 }] } },
    bad: { "CLAUDE.md": "Use pnpm.\nRun the tests.\nNever push to main.\n" },
    good: { "CLAUDE.md": "Use pnpm.\nRun the tests.\n" },
    evidence: ["https://code.claude.com/docs/en/memory"],
  },
  options: {
    schema: { max: { description: "The most lines that a file may have.", type: "integer", minimum: 1 } },
    defaults: { max: 200 },
  },
  messages: {
    long: ({ count, max }: { count: number; max: number }) => ({
      message: `This file has ${numberOf(count)} lines, over the limit of ${numberOf(max)}`,
      help: "Move what concerns only some files into a scoped rule, or into that package's own file.",
    }),
  },
  *check({ project, options: { max } }) {
    for (const { path, content, kind, agents } of project.files) {
      if (kind !== "instructions" || !agents.length || !isProse({ path })) continue;
      const lines = [...linesOf(content.text)];
      if (lines.length > max) yield { path, span: lines[max], say: ["long", { count: lines.length, max }] };
    }
  },
});
