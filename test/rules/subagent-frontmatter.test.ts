import { CODER, ruleCases, subagentFile } from "../support/rule-cases.ts";

const GOOD = subagentFile("");
const described = (text, rest = "") => subagentFile(rest, `name: coder\ndescription: ${text}\n`);
const row = (text, line, says, fixed) => ({
  files: { [CODER]: text },
  at: `${CODER}:${line}`,
  says,
  fixed: fixed && { [CODER]: fixed },
});
const EXAMPLES = 'Writes code.\n\n<example>\nContext: A flag is needed.\nuser: "Add it"\n</example>';
const AS_BLOCK = '|-\n  Writes code.\n\n  <example>\n  Context: A flag is needed.\n  user: "Add it"\n  </example>';

ruleCases("subagent-frontmatter", {
  silent: {
    "a BOM and CRLF": { [CODER]: `\uFEFF${GOOD.replaceAll("\n", "\r\n")}` },
    notes: {
      ".claude/agents/README.md": "# Agents\n\n```\n---\nname: x\n---\n```\n",
      ".claude/agents/HOW_TO.md": "Copy one.\n",
    },
    "a horizontal rule in the body": { [CODER]: `${GOOD}\n---\n\nMore.\n` },
    "another kind of file": { ".claude/agents/data.json": "{}" },
    "a template's subagents": { "templates/app/.claude/agents/coder.md": "No frontmatter.\n" },
  },
  reports: {
    "no frontmatter": row("# Coder\n", "1:1", /no frontmatter.*capitals/),
    "a folder called templates, which Claude Code does read": {
      files: { ".claude/agents/templates/base.md": "Text.\n" },
      at: ".claude/agents/templates/base.md:1:1",
      says: /no frontmatter/,
    },
    "blank lines above": row(`\n \n${GOOD}`, "1:1", /there is a blank line above/, GOOD),
    "a blank line after a BOM, in CRLF": row(
      `\uFEFF\n${GOOD}`.replaceAll("\n", "\r\n"),
      "1:1",
      /blank line/,
      `\uFEFF${GOOD}`.replaceAll("\n", "\r\n"),
    ),
    "a space before": row(` ${GOOD}`, "1:1", /white space before/, GOOD),
    "a doubled opening": row(`---\n${GOOD}`, "1:1", /a second ---/, GOOD),
    "a comment above": row(
      `<!-- owner: web -->\n${GOOD}`,
      "1:1",
      /there is a comment above/,
      GOOD.replace("---\n\n", "---\n<!-- owner: web -->\n\n"),
    ),
    "a title above": row(
      `# Coder\n\n${GOOD}`,
      "1:1",
      /there is text above/,
      GOOD.replace("---\n\n", "---\n# Coder\n\n"),
    ),
    "no closing line": row("---\nname: coder\ndescription: Writes code.\n\nWrite.\n", "1:1", /no closing/),
    "no closing line, but a table": row(
      "---\nname: coder\ndescription: Writes code.\n\n| a |\n|---|\n",
      "1:1",
      /no closing/,
    ),
    "no closing line, but a rule: the body is not made the description": row(
      "---\nname: coder\ndescription: Writes code.\n\nWrite.\n\n---\nMore.\n",
      "3:1",
      /not valid YAML/,
    ),
    "a value that ends in a colon": row(
      described("Use it like this:"),
      "3:1",
      /needs quotes/,
      described('"Use it like this:"'),
    ),
    "stray inner quotes": row(
      described('"Say "go" to start"'),
      "3:1",
      /needs quotes/,
      described(`'Say "go" to start'`),
    ),
    "quoted words at both ends": row(
      described('"Strict" or "lax"'),
      "3:1",
      /needs quotes/,
      described(`'"Strict" or "lax"'`),
    ),
    "tools quoted one by one": row(
      subagentFile('tools: "Read", "Bash"\n'),
      "4:1",
      /not valid YAML/,
      subagentFile('tools: ["Read", "Bash"]\n'),
    ),
    "Markdown bullets, which are no wildcard": row(
      subagentFile("tools:\n  * Read\n  * Grep\n"),
      "4:1",
      /YAML/,
      subagentFile("tools:\n  - Read\n  - Grep\n"),
    ),
    "no fix that would make prose of an indented tools field": row(
      described("Writes code.", "  tools: Read\n"),
      "3:1",
      /a line about tools/,
    ),
    "no fix that would move a tools field into the body": row(`tools: Read\n${GOOD}`, "1:1", /there is text above/),
    "a full-width colon": row(
      subagentFile("", "name: coder\ndescription：コードを書く\n"),
      "3:12",
      /U\+FF1A.*plain colon/,
      described("コードを書く"),
    ),
    "only full-width colons, which YAML reads as one string": row(
      subagentFile("", "name： coder\ndescription： 書く\n担当： 山\n"),
      "2:5",
      /full-width colon/,
      described("書く", "担当: 山\n"),
    ),
    "a full-width colon in prose stays": row(
      described("書く\n例： 旗を足す", "tools:\u3000Read\n"),
      "5:7",
      /U\+3000/,
      described("|-\n  書く\n  例： 旗を足す", "tools: Read\n"),
    ),
    "a full-width space before a key, which makes it another key": row(
      subagentFile("\u3000tools: Read\n"),
      "4:1",
      /only part.*U\+3000/,
      subagentFile("tools: Read\n"),
    ),
    "a list indented with full-width spaces": row(
      subagentFile("tools:\n\u3000- Read\n"),
      "5:1",
      /U\+3000/,
      subagentFile("tools:\n  - Read\n"),
    ),
    "a capitalised key below a broken value keeps its own": row(
      described('"Ship" it', "Owner: ops\n"),
      "3:1",
      /needs quotes/,
      described(`'"Ship" it'`, "Owner: ops\n"),
    ),
    "prose of several lines": row(
      described(EXAMPLES, "model: haiku\n"),
      "3:1",
      /lines of this value/,
      described(AS_BLOCK, "model: haiku\n"),
    ),
    "prose above a misspelt tools key, which stays a key": row(
      described(EXAMPLES, "allowed-tools: Read\n"),
      "3:1",
      /YAML/,
      described(AS_BLOCK, "tools: Read\n"),
    ),
    "a repairable value beside a block scalar": row(
      described("Use when: due", "initialPrompt: |\n  Go\n"),
      "3:1",
      /YAML/,
      described('"Use when: due"', "initialPrompt: |\n  Go\n"),
    ),
    "dashes in a value": row(
      described("Reads --- never writes", "tools: Read\n"),
      "3:20",
      /only part of.*inside a value/,
      described('"Reads --\\x2D never writes"', "tools: Read\n"),
    ),
    "dashes in a comment": row(
      subagentFile("# --- limits ---\ntools: Read\n"),
      "4:3",
      /inside a comment/,
      subagentFile("# === limits ===\ntools: Read\n"),
    ),
    "hooks as a list": row(subagentFile("hooks:\n  - lint\n"), "4:1", /hooks must be an object/),
    "over 1 MiB": row(GOOD + "x".repeat(1 << 20), "1:1", /over 1 MiB/),
    "no fix through a symlink": {
      files: { [CODER]: { symlink: "../../shared/coder.md" }, "shared/coder.md": `\n${GOOD}` },
      at: "shared/coder.md:1:1",
      says: /through a symlink/,
    },
    "only unsafely, if it would then get tools that it does not ask for": {
      ...row(`\n${subagentFile('disallowedTools: "*"\n')}`, "1:1", /blank line/),
      unsafely: { [CODER]: subagentFile('disallowedTools: "*"\n') },
    },
  },
});
