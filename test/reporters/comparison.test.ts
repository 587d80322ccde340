import { describe, expect, test } from "vitest";
import { BRIDGED, GUIDE, NOTES } from "../../rules/support/examples.ts";
import { projectOf } from "../../src/engine/project.ts";
import { loadsResultOf } from "../../src/loads/loads.ts";
import { comparisonMarkdown, comparisonTable } from "../../src/loads/report/comparison-table.ts";
import { loadsTree } from "../../src/loads/report/tree.ts";
import { shortfallsAt } from "../../src/loads/shortfalls.ts";
import { viewLoads } from "../../src/loads/view.ts";
import { wordShortfalls } from "../../src/messages/comparison.ts";
import { widthOf } from "../../src/messages/display/terminal.ts";
import { JAPANESE } from "../../src/messages/ja/index.ts";
import { ENGLISH } from "../../src/messages/language.ts";
import { planFor } from "../../src/session/core.ts";
import { snapshotOf } from "../support/memory.ts";

const plan = await planFor(undefined);
const viewOf = (files, ...agents) => viewLoads(snapshotOf(files), plan, { start: ".", agents });
const lacksOf = (files, agent) =>
  loadsResultOf(viewOf(files, agent)).agents[0].lacks.map(({ kind, name }) => `${kind} ${name}`);
const json = JSON.stringify;
const definition = (name) => `---\nname: ${name}\ndescription: Prunes trees.\n---\nCut.\n`;
const hook = (event, command) => json({ hooks: { [event]: [{ hooks: [{ type: "command", command }] }] } });
const LEDGER = json({ mcpServers: { ledger: { command: "ledger" } } });
const CLAUDE_ONLY = {
  ...BRIDGED,
  ".claude/rules/security.md": "Log no prices.\n",
  ".claude/skills/prune/SKILL.md": definition("prune"),
  ".claude/commands/ship.md": "Ship it.\n",
  ".claude/agents/coder.md": definition("coder"),
  ".claude/settings.json": hook("PreToolUse", 'sh "$CLAUDE_PROJECT_DIR/guard.sh"'),
  "guard.sh": "exit 0\n",
  ".mcp.json": LEDGER,
};

describe("an agent lacks", () => {
  test("each kind of thing that another in use gets", () => {
    expect(lacksOf(CLAUDE_ONLY, "codex")).toEqual([
      "instructions .claude/rules/security.md",
      "skill prune",
      "command ship",
      "subagent coder",
      "hook guard.sh",
      "server ledger",
    ]);
    expect(loadsResultOf(viewOf(CLAUDE_ONLY, "codex")).agents[0].lacks[0].has).toEqual(["claude-code"]);
  });

  test.for([
    ["a bridge", "codex", BRIDGED],
    [
      "a page that Copilot stumbles on",
      "codex",
      { ...BRIDGED, ".github/copilot-instructions.md": "", "docs/agents.md": NOTES },
    ],
    ["a pointer", "codex", { "AGENTS.md": GUIDE, "CLAUDE.md": "Read [the guide](AGENTS.md).\n" }],
    ["a copy with other line ends", "gemini", { "CLAUDE.md": GUIDE, "GEMINI.md": GUIDE.replaceAll("\n", "\r\n") }],
    ["a rule joined into its guide", "codex", { ".claude/rules/a.md": NOTES, "AGENTS.md": GUIDE + NOTES }],
    [
      "a rule of one name",
      "copilot",
      { ".cursor/rules/a.mdc": GUIDE, ".github/instructions/a.instructions.md": NOTES },
    ],
    [
      "a subagent of one name",
      "gemini",
      { ".claude/agents/a.md": definition("a"), ".gemini/agents/b.md": definition("a") },
    ],
    [
      "a server of one name",
      "gemini",
      { ".claude/rules/a.md": "", ".mcp.json": LEDGER, ".gemini/settings.json": LEDGER },
    ],
    [
      "a command in a form that we do not read",
      "gemini",
      { ".claude/commands/a.md": "Go.\n", ".gemini/commands/a.toml": 'prompt = "Go."' },
    ],
    [
      "a hook with one script",
      "gemini",
      {
        ".claude/settings.json": CLAUDE_ONLY[".claude/settings.json"],
        ".gemini/settings.json": hook("BeforeTool", "sh ./guard.sh"),
        "guard.sh": "exit 0\n",
      },
    ],
  ])("nothing by %s", ([, agent, files]) => {
    expect(lacksOf(files, agent)).toEqual([]);
  });

  test("the notes beside a bridge", () => {
    expect(lacksOf({ ...BRIDGED, "CLAUDE.md": `@AGENTS.md\n\n${NOTES}` }, "codex")).toEqual(["instructions CLAUDE.md"]);
  });
});

describe("the table", () => {
  const tableOf = (...agents) => comparisonTable(viewOf(CLAUDE_ONLY, ...agents), { hasColor: false, columns: 80 });

  test("has a column for each agent", () => {
    expect(tableOf("claude-code", "codex", "copilot")).toMatch(
      /Claude Code +Codex +Copilot\n.*\n +AGENTS.md +✓ +✓ +2\n/,
    );
    expect(comparisonMarkdown(viewOf(CLAUDE_ONLY, "claude-code", "codex"))).toContain("| `ledger` | ✓ | ✗ |");
  });

  test("fits every agent into 80 columns", () => {
    const ids = projectOf(snapshotOf({}), plan).knownAgents.map(({ id }) => id);
    const lines = tableOf(...ids).split("\n");
    expect(Math.max(...lines.map(widthOf))).toBeLessThanOrEqual(80);
    expect(lines.find((line) => line.endsWith("ledger")).split(/ +/)).toHaveLength(ids.length + 1);
  });
});

test("a run ends with what is lacked, and what comes twice", () => {
  const files = {
    ...BRIDGED,
    ".claude/agents/coder.md": definition("coder"),
    ".agents/skills/prune/SKILL.md": definition("prune"),
    "GEMINI.md": "@./AGENTS.md\n",
    ".codex/skills/prune/SKILL.md": definition("prune"),
  };
  const shortfalls = shortfallsAt(
    projectOf(snapshotOf(files), { ...plan, agents: ["codex", "gemini", "copilot"] }),
    ".",
  );
  expect(wordShortfalls(shortfalls, ENGLISH)).toEqual([
    "Codex and Gemini CLI lack 1 subagent (coder).",
    expect.stringMatching(/^Copilot gets the text of AGENTS.md twice, which costs about \d+ tokens at start-up.$/),
    "Codex is offered the skill prune twice.",
  ]);
  expect(wordShortfalls(shortfalls, JAPANESE)[0]).toBe(
    "Codex と Gemini CLI には、サブエージェント 1 件 (coder) が届きません。",
  );
  expect(loadsTree(viewOf(files, "codex"), { hasColor: false })).toContain("offered twice, from");
});

test("loads puts the heaviest first, with its imports, and the JSON keeps the load order", () => {
  const files = { "CLAUDE.md": GUIDE, ".claude/rules/a.md": "@../../big.md\n", "big.md": GUIDE.repeat(9) };
  const view = viewOf(files, "claude-code");
  expect(loadsTree(view, { hasColor: false })).toMatch(
    /tokens\n.*rules\/a.md .*with its imports.*\n.*big.md.*\n.*CLAUDE.md/,
  );
  expect(loadsResultOf(view).agents[0].files[0].path).toBe("CLAUDE.md");
});

test("--all folds nothing", () => {
  const files = Object.fromEntries(
    [...Array(30).keys()].map((at) => [`.claude/agents/a${at}.md`, definition(`a${at}`)]),
  );
  const tree = loadsTree({ ...viewOf(files, "claude-code", "copilot"), showsAll: true }, { hasColor: false });
  expect(tree.match(/✓ a\d+/g)).toHaveLength(60);
});
