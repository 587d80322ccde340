import { BRIDGED, CODER, GUIDE, NOTES, ruleCases, subagentFile } from "../support/rule-cases.ts";

const lines = (count) => "Nineteen characters\n".repeat(count);

ruleCases("size-limit", {
  silent: {
    "exactly Codex's budget": { ...BRIDGED, "AGENTS.md": { text: GUIDE, padTo: 32_768 } },
    "a long file at start-up": { "CLAUDE.md": lines(10_000) },
  },
  reports: {
    "an oversized skill": {
      files: { ".claude/skills/ship/SKILL.md": `---\ndescription: Ships.\n---\n${"Ship.\n".repeat(170_000)}` },
      at: ".claude/skills/ship/SKILL.md:1:1",
      says: /over 1,000,000 bytes/,
    },
    "skills past the budget of their list, which Japanese uses up twice as fast": {
      files: Object.fromEntries(
        [..."abcdefghijklm"].map((name) => [
          `.claude/skills/${name}/SKILL.md`,
          `---\ndescription: ${"整".repeat(1000)}\n---\n`,
        ]),
      ),
      at: ".claude/skills/l/SKILL.md:1:1",
      says: /only the names of l and m.*skillListingBudgetFraction/,
    },
    "Codex's chain": {
      files: {
        ...BRIDGED,
        "AGENTS.md": lines(1500),
        "pkg/AGENTS.md": `Own.\n${lines(200)}`,
        "pkg/CLAUDE.md": "@AGENTS.md\n",
      },
      at: "pkg/AGENTS.md:140:1",
      says: /Codex.*line 140/,
    },
    "a file that arrives later": {
      files: { "pkg/CLAUDE.md": lines(2001) },
      at: "pkg/CLAUDE.md:2001:1",
      says: /200K context/,
    },
    "a file over 4 MiB": {
      files: { "CLAUDE.md": { text: NOTES, padTo: 4 * 1024 * 1024 + 1 } },
      at: "CLAUDE.md:1:1",
      says: /over 4 MiB/,
    },
    "frontmatter past our limits": {
      files: { [CODER]: subagentFile(`a: ${"[".repeat(300_000)}\n`) },
      at: `${CODER}:1:1`,
      says: /were not checked/,
    },
  },
});
