import { expect, test } from "vitest";
import { lintChange } from "../support/change.ts";
import { BRIDGED, GUIDE, ruleCases } from "../support/rule-cases.ts";

/** About seven tokens each. */
const lines = (count) => "- Water the young trees daily.\n".repeat(count);
const limits = (options) => ({ rules: { "context-size": ["warn", options] } });
const brief = (findings) => findings.map(({ rule, path, line }) => `${rule} ${path}:${line}`);

ruleCases("context-size", {
  silent: {
    "a large context, with no budget and no change": { "CLAUDE.md": lines(3000) },
    "a large file that arrives later": { files: { "pkg/CLAUDE.md": lines(200) }, config: limits({ max: 1000 }) },
  },
  reports: {
    "one file that takes two agents past the budget": {
      files: { ...BRIDGED, "AGENTS.md": lines(200) },
      config: limits({ max: 1000 }),
      at: "AGENTS.md:1:1",
      says: /Claude Code gets about 1,[45]00 tokens.*max is 1,000.*Codex past the limit too/,
    },
  },
});

test("growth sits on the import that brings the most", async () => {
  const before = { ...BRIDGED, "CHANGELOG.md": lines(2000), "notes.md": lines(5) };
  const findings = await lintChange(before, { "CLAUDE.md": "@AGENTS.md\n@notes.md\n@CHANGELOG.md\n" });
  expect(brief(findings)).toEqual(["context-size CLAUDE.md:3"]);
  expect(findings[0].help).toMatch(/CHANGELOG\.md.*Drop the @/);
});

test("in a file that grows, it sits on the first new line", async () => {
  const findings = await lintChange(BRIDGED, { "AGENTS.md": GUIDE + lines(30) }, limits({ maxGrowth: 100 }));
  expect(brief(findings)).toEqual([`context-size AGENTS.md:${GUIDE.split("\n").length}`]);
});

test("a rule that loses its scope is growth", async () => {
  const path = ".claude/rules/sql.md";
  const findings = await lintChange({ [path]: `---\npaths: db/**\n---\n${lines(2000)}` }, { [path]: lines(2000) });
  expect(brief(findings)).toEqual([`context-size ${path}:1`]);
});

test("text that only moves is no growth", async () => {
  const moved = { "CLAUDE.md": "@docs/guide.md\n", "docs/guide.md": lines(3000) };
  expect(await lintChange({ "CLAUDE.md": lines(3000) }, moved)).toEqual([]);
});
