import { expect, test } from "vitest";
import { lintChange } from "../support/change.ts";
import { BRIDGED, GUIDE, ruleCases } from "../support/rule-cases.ts";

/** About seven tokens each. */
const lines = (count) => "- Water the young trees daily.\n".repeat(count);
const limits = (options) => ({ rules: { "context-size": ["warn", options] } });
const many = (count, entryAt) => Object.fromEntries(Array.from({ length: count }, (_, at) => entryAt(at)));
const SKILL = "---\ndescription: Says how to prune the young trees in winter.\n---\nCut.\n";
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
      says: /Claude Code and Codex get about 1,[45]00 tokens.*max is 1,000/,
    },
    "every agent, and the one that gets it twice": {
      files: { ...BRIDGED, "AGENTS.md": lines(200) },
      config: {
        ...limits({ max: 1000 }),
        agents: ["claude-code", "codex", "copilot", "opencode", "amp", "zed", "kilo"],
      },
      at: "AGENTS.md:1:1",
      says: /^Copilot gets about [23],.*Claude Code.*Codex(?!.* more).*AGENTS.md, with about 1,.*Copilot gets it twice/,
    },
    "many small rules, which outweigh the guide": {
      files: { "CLAUDE.md": lines(60), ...many(9, (at) => [`.claude/rules/r${at}.md`, lines(20)]) },
      config: limits({ max: 1000 }),
      at: ".claude/rules/r0.md:1:1",
      says: /heaviest part is the 9 files in .claude\/rules/,
    },
    "a long list of skills": {
      files: { "CLAUDE.md": lines(20), ...many(30, (at) => [`.claude/skills/s${at}/SKILL.md`, SKILL]) },
      config: limits({ max: 300 }),
      at: ".claude/skills/s0/SKILL.md:1:1",
      says: /heaviest part is the list of 30 skills/,
    },
    "a small file with many imports": {
      files: {
        "CLAUDE.md": "@d0.md\n@d1.md\n@d2.md\n",
        ".claude/rules/big.md": lines(90),
        ...many(3, (at) => [`d${at}.md`, lines(50)]),
      },
      config: limits({ max: 1000 }),
      at: "CLAUDE.md:1:1",
      says: /heaviest part is CLAUDE.md and its imports/,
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

test("text that moves is not blamed for the growth beside it", async () => {
  const moved = { "CLAUDE.md": "@guide.md\n@new.md\n", "guide.md": lines(3000), "new.md": lines(2000) };
  const [{ help }] = await lintChange({ "CLAUDE.md": lines(3000) }, moved);
  expect(help).toContain("heaviest part is new.md");
});
