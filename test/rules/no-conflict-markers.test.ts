import { expect, test } from "vitest";
import { lintFiles } from "../support/lint.ts";
import { BRIDGED, CODER, GUIDE, ruleCases } from "../support/rule-cases.ts";

const conflict = (ours, theirs) => `<<<<<<< HEAD\n${ours}\n=======\n${theirs}\n>>>>>>> topic\n`;
const row = (files, at) => ({ files, at, says: /markers of a merge/ });

ruleCases("no-conflict-markers", {
  silent: {
    "an example": { "CLAUDE.md": `It looks like this:\n\n\`\`\`\n${conflict("a", "b")}\`\`\`\n` },
    "the underline of a heading": { "CLAUDE.md": "Orchard\n=======\n\nRun `grep '<<<<<<< '` first.\n" },
    "a file that no agent reads": { ...BRIDGED, "docs/a.md": conflict("a", "b") },
  },
  reports: {
    "once for a file": row({ "CLAUDE.md": `# A\n\n${conflict("a", "b")}\n${conflict("c", "d")}` }, "CLAUDE.md:3:1"),
    "behind a BOM, in CRLF": row(
      { "CLAUDE.md": `\uFEFF${conflict("a", "b").replaceAll("\n", "\r\n")}` },
      "CLAUDE.md:1:1",
    ),
    "one that was left over": row({ "CLAUDE.md": "Use litres.\n>>>>>>> topic\n" }, "CLAUDE.md:2:1"),
    "in an imported file": row({ "CLAUDE.md": "@a.md\n", "a.md": conflict("a", "b") }, "a.md:1:1"),
    "instead of the frontmatter that they break": row(
      { [CODER]: `---\nname: coder\n${conflict("description: Codes.", "description: Writes.")}---\nWrite.\n` },
      `${CODER}:3:1`,
    ),
    "instead of the settings that they break": row(
      { ".claude/settings.json": `{\n${conflict('"model": "opus"', '"model": "sonnet"')}}\n` },
      ".claude/settings.json:2:1",
    ),
    "instead of what a fix would edit into the conflict": row(
      { "AGENTS.md": GUIDE, "CLAUDE.md": conflict("@Docs/a.md", "b"), "docs/a.md": "A.\n" },
      "CLAUDE.md:1:1",
    ),
  },
});

test("as a warning, it hides no error, but still keeps fixes out", async () => {
  const files = { "CLAUDE.md": conflict("@Docs/a.md", "b"), "docs/a.md": "A.\n" };
  expect(await lintFiles(files, { config: { rules: { "no-conflict-markers": "warn" } } })).toMatchObject([
    { rule: "no-conflict-markers" },
    { rule: "import-resolves", fix: null },
  ]);
});
