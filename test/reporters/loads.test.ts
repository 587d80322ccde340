import { describe, expect, test } from "vitest";
import { BRIDGED, GUIDE, NOTES } from "../../rules/support/examples.ts";
import { loadsResultOf } from "../../src/loads/loads.ts";
import { loadsTree } from "../../src/loads/report/tree.ts";
import { viewLoads } from "../../src/loads/view.ts";
import { widthOf } from "../../src/messages/display/terminal.ts";
import { estimateTokens } from "../../src/model/tokens.ts";
import { planFor } from "../../src/session/core.ts";
import { changeOf } from "../support/change.ts";
import { snapshotOf } from "../support/memory.ts";

const plan = await planFor(undefined);
const viewOf = (files, ...agents) => viewLoads(snapshotOf(files), plan, { start: ".", agents, findsLosses: true });
const treeOf = (view, columns) => loadsTree(view, { hasColor: false, columns });
const skill = (name) => `---\nname: ${name}\ndescription: Prunes trees.\n---\nCut.\n`;
const skills = (count) =>
  Object.fromEntries(Array.from({ length: count }, (_, at) => [`.agents/skills/s${at}/SKILL.md`, skill(`s${at}`)]));
const LINKED = { ".claude/skills": { symlink: "../.agents/skills" } };

describe("the tree", () => {
  test("has no cross for what is as it should be", () => {
    const files = {
      ...BRIDGED,
      "api/AGENTS.md": NOTES,
      "api/AGENTS.override.md": NOTES,
      "api/CLAUDE.md": "@AGENTS.md\n",
      "docs/agents.md": "About our agents.\n",
      ".cursor/rules/README.md": "About these rules.\n",
    };
    const tree = treeOf(viewOf(files, "codex", "cursor"));
    expect(tree).toMatch(/– api\/AGENTS.md +only when started there/);
    expect(tree).not.toContain("✗");
    expect(tree).not.toContain("docs/agents.md");
  });

  test("keeps its columns, with long paths and wide characters", () => {
    const paths = ["api", "果樹園/りんご", "packages/some/very/long/path/that/goes/on/and/on"];
    const tree = treeOf(
      viewOf(Object.fromEntries(paths.map((path) => [`${path}/CLAUDE.md`, NOTES])), "claude-code"),
      80,
    );
    const noted = tree.split("\n").filter((line) => line.includes("when a file"));
    expect(noted).toHaveLength(3);
    expect(new Set(noted.map((line) => widthOf(line.split("when")[0]))).size).toBe(1);
    expect(Math.max(...tree.split("\n").map(widthOf))).toBeLessThanOrEqual(80);
    for (const path of paths) expect(tree).toContain(`${path}/CLAUDE.md`);
  });

  test("folds a large collection, names all of it, and says it once", () => {
    const tree = treeOf(viewOf({ ...skills(40), ...LINKED }, "claude-code", "gemini"), 80);
    expect(tree.match(/\bs\d+\b/g)).toHaveLength(40);
    expect(tree).toMatch(/35 more.*40 skills load[^\n]*as for Claude Code/s);
    expect(tree.split("\n").length).toBeLessThan(25);
  });
});

describe("tokens", () => {
  // The counts are those of o200k_base.
  test.for([
    [
      "# Orchard\n\nRun the checks before each commit, and measure all water in litres.\nNever spray when the wind is strong.\n",
      25,
    ],
    [
      "# 果樹園\n\nコミットの前に必ずテストを実行してください。水の量はリットルで記録します。\n風が強い日は散布しないこと。\n",
      44,
    ],
    ["```ts\nexport function litresFor(trees: number): number {\n  return Math.ceil(trees * 12.5);\n}\n```\n", 29],
  ])("are within a fifth of a tokenizer's: %j", ([text, count]) => {
    expect(Math.abs(estimateTokens(text) / count - 1)).toBeLessThan(0.2);
    expect(estimateTokens(text.replaceAll("\n", "\r\n"))).toBe(estimateTokens(text));
  });

  test("count what is sent at start-up, and only what is kept of it", () => {
    const long = "Water the trees.\n".repeat(4000);
    const [claude, codex] = loadsResultOf(viewOf({ ...BRIDGED, "AGENTS.md": long, "api/CLAUDE.md": long })).agents;
    expect(claude.tokens).toBe(claude.files[0].tokens + claude.files[1].tokens);
    expect(codex.tokens / claude.tokens).toBeCloseTo(32_768 / long.length, 2);
  });
});

describe("a change", () => {
  const viewSince = async (before, changed) => {
    const change = await changeOf(before, changed);
    return viewLoads(change.snapshot, change.plan, { start: "." });
  };
  const RULE = ".claude/rules/sql.md";
  const SETTINGS = ".claude/settings.json";
  const hooks = (...events) => {
    const entries = ["SessionEnd", ...events].map((event) => [
      event,
      [{ hooks: [{ type: "command", command: "true" }] }],
    ]);
    return { [SETTINGS]: JSON.stringify({ hooks: Object.fromEntries(entries) }) };
  };

  test.for([
    [
      { "AGENTS.md": GUIDE },
      { "CLAUDE.md": NOTES },
      ["gained CLAUDE.md: new", "lost AGENTS.md: now: hidden by CLAUDE.md"],
    ],
    [
      { "AGENTS.md": GUIDE, "CLAUDE.md": NOTES },
      { "CLAUDE.md": null },
      ["gained AGENTS.md: before: hidden by CLAUDE.md", "lost CLAUDE.md: deleted"],
    ],
    [
      BRIDGED,
      { "CLAUDE.md": NOTES },
      ["edited CLAUDE.md: edited", "lost AGENTS.md: no longer comes through CLAUDE.md"],
    ],
    [
      { [RULE]: NOTES },
      { [RULE]: `---\npaths: "*.sql"\n---\n${NOTES}` },
      [`rescoped ${RULE}: now: when a file that matches *.sql is opened`],
    ],
    [{ [RULE]: NOTES }, { [RULE]: null, "sql.md": NOTES }, [`lost ${RULE}: moved to sql.md`]],
    [skills(1), LINKED, ["gained .agents/skills/s0/SKILL.md: .claude/skills is new"]],
    [
      hooks("Stop"),
      hooks("SessionStart"),
      [
        `gained ${SETTINGS}: runs true at start-up; a SessionStart hook; with --print, even before the folder is trusted`,
        `lost ${SETTINGS}: runs true; a Stop hook`,
        `gained ${SETTINGS}: SessionStart[0].hooks[0] is new in it`,
        `lost ${SETTINGS}: Stop[0].hooks[0] is no longer in it`,
      ],
    ],
  ])("has a reason, and its tokens add up: %#", async ([before, changed, expected]) => {
    const [{ changes, tokens, tokensBefore }] = loadsResultOf(await viewSince(before, changed)).agents;
    expect(changes.map(({ change, path, reason }) => `${change} ${path}: ${reason}`)).toEqual(expected);
    expect(changes.reduce((sum, change) => sum + change.tokens, 0)).toBe(tokens - tokensBefore);
  });

  test("is told largest first, with what has one cause in one row", async () => {
    const before = { ...BRIDGED, ...skills(17), ...LINKED, "CHANGELOG.md": "Adds plums.\n".repeat(900) };
    const view = await viewSince(before, {
      ".claude/skills": null,
      "CLAUDE.md": "@AGENTS.md\n@CHANGELOG.md\n",
      "api/CLAUDE.md": NOTES,
    });
    expect(treeOf(view)).toMatchInlineSnapshot(`
      "Claude Code   152 → 3,387 tokens at start-up (estimate)
        + CHANGELOG.md    +3,365  imported by CLAUDE.md:2
        − 17 skills         −136  .claude/skills is gone
        ~ CLAUDE.md           +6  edited
        not at start-up:
        + api/CLAUDE.md       +9  new
      Codex         no change
      "
    `);
  });
});
